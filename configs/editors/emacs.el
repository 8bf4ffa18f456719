;;; emacs.el --- tsuyu for Emacs, through Eglot  -*- lexical-binding: t -*-

;;; Commentary:

;; Load this file from your init file.  Eglot is part of Emacs 29 and a package before that.

;;; Code:

(require 'eglot)

(define-derived-mode sobakasu-mode prog-mode "Sobakasu"
  "Major mode for Sobakasu."
  (setq-local comment-start "// ")
  (modify-syntax-entry ?/ ". 124")
  (modify-syntax-entry ?* ". 23bn")
  (modify-syntax-entry ?\n ">")
  (mapc (lambda (operator) (modify-syntax-entry operator ".")) "+-=<>&|%"))

(define-derived-mode uasm-mode prog-mode "Udon assembly"
  "Major mode for Udon assembly."
  (setq-local comment-start "# ")
  (modify-syntax-entry ?# "<")
  (modify-syntax-entry ?\n ">")
  (modify-syntax-entry ?% "."))

(defun tsuyu-serve-csharp ()
  "Serve this buffer if it is in a VRChat project and no C# server is installed.
Eglot runs one server for a buffer."
  (when (and buffer-file-name
             (locate-dominating-file buffer-file-name "Packages/com.vrchat.worlds")
             (not (seq-some #'executable-find '("omnisharp" "OmniSharp" "csharp-ls"))))
    (setq-local eglot-server-programs `((,major-mode "tsuyu" "lsp")))
    (eglot-ensure)))

(add-to-list 'auto-mode-alist '("\\.sobakasu\\'" . sobakasu-mode))
(add-to-list 'auto-mode-alist '("\\.uasm\\'" . uasm-mode))
(add-to-list 'eglot-server-programs '((sobakasu-mode uasm-mode) "tsuyu" "lsp"))
(add-hook 'sobakasu-mode-hook #'eglot-ensure)
(add-hook 'uasm-mode-hook #'eglot-ensure)
(add-hook 'csharp-mode-hook #'tsuyu-serve-csharp)
(add-hook 'csharp-ts-mode-hook #'tsuyu-serve-csharp)

;;; emacs.el ends here
