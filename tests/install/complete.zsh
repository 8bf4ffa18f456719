# complete.zsh FOLDER LINE: prints LINE after a real zsh, with FOLDER in its fpath, has completed it.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath+=(${(q)1}); autoload -U compinit; compinit -u -D"
zpty -w shell 'show() { print -r -- "<""<$BUFFER>"">" }; zle -N show; bindkey "^T" show; print RE""ADY'
zpty -r shell output '*READY*'
zpty -w -n shell "$2"$'\t\C-t'
zpty -r shell output '*<<*>>*'
print -r -- "${${output##*<<}%%>>*}"
zpty -d shell
