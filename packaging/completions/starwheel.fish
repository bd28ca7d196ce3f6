function __starwheel_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    for line in ($words[1] complete -- $words[2..] "$current" 2>/dev/null)
        switch $line
            case ':files*.toml'
                __fish_complete_path "$current" | string match -re '(?:/|\.toml)(?:\t|$)'
            case ':files*'
                __fish_complete_path "$current"
            case '*'
                printf '%s\n' $line
        end
    end
end
complete -c starwheel -f -a '(__starwheel_complete)'
