#compdef starwheel
local word rest
local -a whole keys
"${words[1]}" complete -- "${(@Q)words[2,CURRENT]}" 2>/dev/null | while IFS=$'\t' read -r word rest; do
    case $word in
        :files) _files -g "$rest" ;;
        *=) keys+=("${word//:/\\:}${rest:+:$rest}") ;;
        *) whole+=("${word//:/\\:}${rest:+:$rest}") ;;
    esac
done
_describe starwheel whole -- keys -S ''
