;;; emacs.el --- Uses tsuyu through Eglot, in the door world  -*- lexical-binding: t -*-

(require 'cl-lib)
(require 'eglot)

(find-file "Assets/door.sobakasu")
(run-hooks 'post-command-hook)          ; Eglot connects after the command that opened the file
(cl-assert (eglot-managed-p))

(search-forward "!state.open;")
(insert "\n    /* 扉🚪 */ state.hinge.child_c")
(completion-at-point)
(cl-assert (looking-back "state.hinge.child_count" nil) nil "%s" (thing-at-point 'line))

(search-forward "move_tow")
(xref-find-definitions (xref-backend-identifier-at-point 'eglot))
(cl-assert (equal (buffer-name (window-buffer)) "mathf.library.sobakasu"))

(unless (fboundp 'csharp-mode)           ; it came with Emacs 29
  (define-derived-mode csharp-mode prog-mode "C#"))
(find-file (expand-file-name "Assets/Lamp.cs" (locate-dominating-file "." "Assets")))
(funcall (intern "csharp-mode"))
(run-hooks 'post-command-hook)
(cl-assert (eglot-managed-p))

(message "all passed")

;;; emacs.el ends here
