# An engine for tests. It logs what it hears to $1/heard and its processes to $1/pids, starts a
# child that outlives it, and runs $2 on each `go`.
sleep 600 &
echo $$ $! >>"$1/pids"
while read -r line; do
  echo "$line" >>"$1/heard"
  case $line in
  uci) echo uciok ;;
  jcei) echo jceiok ;;
  aei) printf 'protocol-version 1\r\naeiok\r\n' ;;
  isready) echo readyok ;;
  go*) eval "$2" ;;
  quit) exit ;;
  esac
done
