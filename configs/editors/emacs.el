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

(add-to-list 'auto-mode-alist '("\\.sobakasu\\'" . sobakasu-mode))
(add-to-list 'auto-mode-alist '("\\.uasm\\'" . uasm-mode))
(add-to-list 'eglot-server-programs '((sobakasu-mode uasm-mode) "tsuyu" "lsp"))
(add-hook 'sobakasu-mode-hook #'eglot-ensure)
(add-hook 'uasm-mode-hook #'eglot-ensure)

;;; emacs.el ends here
