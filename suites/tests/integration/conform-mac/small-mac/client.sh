# client.sh PORT ARGUMENT...: hands its arguments to the small mac, and prints the answer. Bash starts far faster than Node.
exec 3<>"/dev/tcp/127.0.0.1/$1"
shift
printf '%s\0' "$#" "$HOME" "$PATH" "$@" >&3
read -r status <&3
cat <&3 >&$((status == 2 ? 2 : 1))
exit "$status"
