# hookline's launcher. `hookline init` writes it anew, so edits are lost.
#
# The installed command sources it with: agent, event, scope, a mark, and perhaps --record-only or --wait=SECONDS.
# That command has already set an EXIT trap that gives the neutral reply with exit 0, so any way out of here is safe.

# One block to the last line, so that none of a file that was cut off runs.
{

# An exported SHELLOPTS reaches the bash that is `sh` on macOS.
set +aeufx

home=@HOME@
node=@NODE@
socket=@SOCKET@
separator=@SEPARATOR@
guarded=@GUARDED@
script=$home/runtime/lib/hookline.cjs
agent=$1 event=$2 scope=$3 flag=$5 cwd=$PWD agent_path=$PATH

# Homebrew removes a Node when it installs the next, and an editor that no shell started has no PATH to that one.
homebrew=/opt/homebrew/bin:/usr/local/bin
find_node() { [ -x "$node" ] || node=$(PATH=${PATH:+$PATH:}$homebrew; command -v node); }

# An agent starts the MCP server through this file too, perhaps with next to no variables.
if [ "$1" = --mcp ]; then
  find_node || node=node
  unset NODE_OPTIONS NODE_CHANNEL_FD
  HOOKLINE_HOME=$home exec "$node" "$script" mcp
fi

# An agent's status bar runs this in a shell of its own, and wants no record.
if [ "$event" = --statusline ]; then
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS NODE_CHANNEL_FD
  find_node && HOOKLINE_HOME=$home exec "$node" "$script" statusline --source "$agent"
  exit 0
fi

# With stderr closed, a failed `exec` would end the shell before any decision.
true 3>&2 || exec 2>/dev/null
exec 3>&2 2>/dev/null
trap '' PIPE XFSZ
umask 077
set -C
PATH=@PATH@

# Runs a command for at most $1 seconds. Some agents never close stdin, and macOS has no `timeout`.
# One on the agent's PATH might be any program of that name, even a project's.
# The agent's stderr is closed here. Around a function, bash 3.2 would leave a copy of it to `sleep`, and the agent would wait.
if command -v timeout >/dev/null; then
  within() { timeout "$@" 3>&-; }
else
  within() {
    seconds=$1
    shift
    { "$@" <&4 3>&- 4<&- & } 4<&0
    worker=$!
    # The `sleep` outlives its watchdog, so a long wait is made of short ones.
    (
      while [ "$seconds" -gt 15 ]; do sleep 15; seconds=$((seconds - 15)); done
      sleep "$seconds" && kill -9 "$worker"
    ) </dev/null >/dev/null 3>&- &
    watchdog=$!
    wait "$worker"
    status=$?
    # A bash that has only just forked would answer a gentler signal by running the EXIT trap, and so reply twice.
    kill -9 "$watchdog"
    [ "$status" -lt 128 ] || return 124
    return "$status"
  }
fi
# An empty entry would stand for the working folder.
PATH=$PATH${agent_path:+:$agent_path}

# Process ids repeat, above all in containers, so the receipt needs something random too.
read -r nonce </proc/sys/kernel/random/uuid || nonce=$RANDOM$RANDOM$RANDOM
header() {
  printf '%s\0' hookline-spool-1 "agent=$agent" "event=$event" "scope=$scope" "cwd=$cwd" "nonce=$nonce" \
    "parents=$parents" "boot=$boot" @VARIABLES@ ''
}
trailer() { printf '\0\0%s\0%s\0' "$1" hookline-end; }

# The agent is one of the processes above this one, so `status` can tell when it has died. The start of the first
# process tells one container's process ids from another's.
parents=$PPID boot=
trace_parents() {
  boot=- parent=$PPID
  read -r line </proc/1/stat && set -- ${line##*\) } && boot=${20}
  for _ in 1 2; do
    if read -r line <"/proc/$parent/stat"; then set -- ${line##*\) }; else set -- - $(ps -o ppid= -p "$parent"); fi
    parent=$2
    [ "$parent" ] && parents="$parents $parent" || return
  done
}
case $agent:$event in @OPENING@) trace_parents ;; esac

# `doctor` sets HOOKLINE_PROBE to a name that the drain leaves alone.
name=$home/spool/${HOOKLINE_PROBE:-$$}
file=$name.0 count=0
[ -d "$home/spool" ] || mkdir "$home/spool"
until true >"$file"; do
  [ -e "$file" ] || { file=/dev/null; break; }
  count=$((count + 1))
  file=$name.$count
done

is_entry() { [ -e "$1" ] || [ -L "$1" ]; }

# Node must learn once that a policy has been deleted, so that it forgets the last good version.
remembered=
! [ -r "$home/cache/policy/paths" ] || read -r remembered <"$home/cache/policy/paths"
has_policy_in() {
  case $remembered in *"\"$1/policy.y"*) return 0 ;; esac
  is_entry "$1" && { ! [ -e "$1/." ] || is_entry "$1/policy.yaml" || is_entry "$1/policy.yml"; }
}

look=has_policy_in

# A worktree also has the policy of the repository that its `.git` names.
has_policy_above() {
  folder=$1
  while [ -n "$folder" ]; do
    $look "$folder/.hookline" && return 0
    if [ -f "$folder/.git" ] && read -r _ main <"$folder/.git"; then
      case $main in /*) ;; *) main=$folder/$main ;; esac
      $look "${main%/.git/worktrees/*}/.hookline" && return 0
    fi
    case $folder in */*) folder=${folder%/*} ;; *) folder= ;; esac
  done
  return 1
}

has_policy() {
  has_policy_in "$home" || is_entry "$home/policy-team.yaml" || has_policy_in /etc/hookline && return 0
  for root in @PROJECTS@ "$cwd"; do has_policy_above "$root" && return 0; done
  return 1
}

mentions_commands() { [ -f "$1" ] && grep -Eiq '^([^#]*[^#a-z_-])?(run|hooks.?from)["'\'' ]*:' "$1"; }
has_commands_in() { mentions_commands "$1/policy.yaml" || mentions_commands "$1/policy.yml"; }

# A hook that takes no answer is worth a decision only where a policy may run a command from it.
has_commands() {
  has_commands_in "$home" || mentions_commands "$home/policy-team.yaml" || has_commands_in /etc/hookline && return 0
  look=has_commands_in found=1
  for root in @PROJECTS@ "$cwd"; do has_policy_above "$root" && found=0 && break; done
  look=has_policy_in
  return $found
}

# Whether any text or word of the payload is a path in a project that has a policy. It changes IFS.
names_policy() {
  case $payload in *hookline[!/]*allow*) return 0 ;; esac
  # In WSL, only Node can tell where a path of Windows leads.
  [ "$WSL_DISTRO_NAME" ] && case $payload in *[A-Za-z]:\\\\* | *[!A-Za-z][A-Za-z]:/* | *[\\/][Ww][Ss][Ll][\$.]*) return 0 ;; esac
  bases=$cwd last=
  IFS='"'
  for text in $payload; do
    [ ${#text} -lt 1024 ] && case $text in /*) ;; *) false ;; esac || continue
    has_policy_above "$text" && return 0
    ! [ -d "$text" ] || [ "$text" = "$cwd" ] || bases=$bases$separator$text
  done
  IFS=' ";&|()=\'"'"
  set -- $payload
  IFS=$separator
  for word; do
    [ "$word" ] && [ ${#word} -lt 1024 ] || continue
    case $word in
      /*) has_policy_above "$word" && return 0 ;;
      \~/*) has_policy_above "$HOME${word#?}" && return 0 ;;
      *) for base in $bases; do
        [ -d "$base/${word%%/*}" ] || continue
        has_policy_above "$base/$word" && return 0
        case $last in cd | ncd) [ ${#bases} -gt 4096 ] || bases=$bases$separator$base/$word ;; esac
      done ;;
    esac
    last=$word
  done
  return 1
}

is_newer() { [ -e "$1" ] && ! [ "$home/launcher.sh" -nt "$1" ]; }

settings_mention() {
  for path in "$home/config.yaml" "$home/config.yml"; do
    [ -e "$path" ] && while read -r line || [ -n "$line" ]; do
      case ${line%%#*} in *$1*) return 0 ;; esac
    done <"$path"
  done
  return 1
}

# Whether the plugins may have changed since this file was written. Node then decides, and writes it anew.
plugins_changed() {
  set -- @PLUGINS@
  for path; do is_newer "$path" && return 0; done
  is_newer "$home/config.yaml" || is_newer "$home/config.yml" || return 1
  [ $# -eq 0 ] || return 0
  settings_mention '[Pp][Ll][Uu][Gg][Ii][Nn][Ss]' && return 0
  touch "$home/launcher.sh"
  return 1
}

# Node starts with a clean environment, unless ours says where the record goes. Passing that on as arguments would
# show a token to `ps`.
clean=-i
[ -z "@DELIVERY@" ] || clean='-u NODE_OPTIONS -u NODE_CHANNEL_FD -u NODE_USE_ENV_PROXY -u TMPDIR -u TEMP'

# Both post stdin to the daemon and print its answer, within four seconds.
ask_with_curl() {
  exec curl -q -s -m 4 --noproxy '*' -H Expect: --unix-socket "$socket" --data-binary @- http://localhost/decide
}
# Given a spool file, it first adds stdin to that, as `tee` would within two seconds, and then posts the whole file. It
# prints "spooled" before the answer, or else "lost" and the payload that the disk did not take.
ask_with_perl() {
  export LC_ALL=C PERL5OPT= PERLIO= PERL_UNICODE=0
  exec perl -e '($socket, $file) = @ARGV; $request = *STDIN;
    if ($file) {
      open($request = *F, "+>>", $file) or exit;
      eval {
        local $SIG{ALRM} = sub { die }; alarm 2;
        while ($size = sysread(STDIN, $body, 65536, length $body)) { $lost ||= syswrite(F, $body, $size, -$size) != $size }
        alarm 0
      };
      if ($lost) { print "lost", $body; exit }
      syswrite(STDOUT, "spooled"); seek(F, 0, 0)
    }
    alarm 4; undef $/; $body = <$request>;
    socket(S, 1, 1, 0) && connect(S, pack("Sa108", 1, $socket)) or exit;
    send(S, "POST /decide HTTP/1.0\r\nContent-Length: " . length($body) . "\r\n\r\n" . $body, 0);
    print <S>' "$socket" "$@"
}

# Perl starts five times faster than curl, but only without its Socket module, whose numbers above are for Linux.
find_client() {
  [ -d /proc/sys/kernel ] && command -v perl >/dev/null && client=ask_with_perl && return
  command -v curl >/dev/null && client=ask_with_curl
}

# Succeeds only for a whole answer, since a daemon can die halfway through one.
is_whole() { case $answer in *"${separator}end") ;; *) return 1 ;; esac; }

# The spool record, or the copy in memory if the disk did not take it.
request() {
  if [ "$needs" ]; then
    printf '%s\0' hookline-variables
    for variable in $needs; do eval "printf '%s=%s\\0' $variable \"\$$variable\""; done
    printf '\0'
  fi
  if [ "$spooled" ]; then cat "$file"; else header; printf %s "$payload"; fi
}

# Runs a command with the request on stdin.
with_request() { if [ "$spooled" ] && ! [ "$needs" ]; then "$@" <"$file"; else request | "$@"; fi; }

run_node() {
  seconds=$1
  shift
  find_node && within "$seconds" env $clean "HOME=$HOME" "PATH=$PATH" "HOOKLINE_HOME=$home" @DESKTOP@ "$node" "$script" --decide "$@"
}

start_record() {
  spooled= needs= asked=
  [ "$file" != /dev/null ] && header >>"$file" && spooled=1
}

take_payload() {
  payload=$(within 2 tee -a "$file")
  [ $? -ne 1 ] || spooled=
}

# Where Perl can do both, two programs fewer are started. If it fails, the payload is still to be taken.
take_payload_and_ask() {
  [ "$spooled" ] && [ -S "$home/$socket" ] && find_client && [ "$client" = ask_with_perl ] || return
  answer=$(cd "$home" && ask_with_perl "$file")
  case $answer in
    spooled*) asked=1 ;;
    lost*) payload=${answer#lost} spooled= ;;
    *) return 1 ;;
  esac
}

# With the wait for the payload, the waits here fill the fifteen seconds that the agent gives.
ask() {
  start=
  find_client && start=--start-daemon
  if ! [ "$asked" ]; then
    answer=
    [ "$start" ] && [ -S "$socket" ] && answer=$(with_request "$client")
  fi
  asked=
  is_whole && return
  plugins_changed && start="$start --refresh"
  [ "$is_named" ] || has_policy || start="$start --no-policy"
  answer=$(with_request run_node 7 $start)
  # A call that is too big or too slow to judge is still judged by its start.
  is_whole || answer=$(request | head -c 70000 | run_node 2 --alone)
}

# Commands get the agent's variables, and as long as the agent waits. That Node closes the record, and adds the verdict.
run_node_for_commands() {
  case $flag in --wait=*) seconds=${flag#*=} ;; *) seconds=15 ;; esac
  export HOOKLINE_HOME="$home" HOOKLINE_KEPT_NODE_OPTIONS="$NODE_OPTIONS" HOOKLINE_KEPT_NODE_EXTRA_CA_CERTS="$NODE_EXTRA_CA_CERTS"
  unset NODE_OPTIONS NODE_EXTRA_CA_CERTS NODE_CHANNEL_FD
  find_node || return
  # A PATH without Node is not the one of the user's shell, for which the commands were written.
  (PATH=${agent_path:-/dev/null}; command -v node >/dev/null) || agent_path=${agent_path:-/usr/bin:/bin}:${node%/*}:$homebrew
  within $((seconds - 1)) env "PATH=$agent_path" "$node" "$script" --run "$seconds" $$ "$PPID" "${file#/dev/null}"
}

# The first answer stands if there is no other. It has taken `on_error` into account.
run_commands() {
  first=$answer needs=
  answer=$(with_request run_node_for_commands)
  is_whole && file=/dev/null && return
  answer=$first
  echo "$(date -u +%Y-%m-%dT%H:%M:%SZ) The commands for $agent $event gave no result: their process was ended." >>errors.log
  [ -e "$file" ] && ! tail -c 14 "$file" | grep -q hookline-end || file=/dev/null
}

decide() {
  # A relative path, since a socket's may not be long.
  cd "$home" || return
  ask
  # Rules can name the agent's variables. Only those are sent, and they are never spooled.
  case $answer in *"${separator}needs$separator"*)
    needs=${answer##*"${separator}needs$separator"}
    needs=${needs%%[!A-Za-z0-9_ ]*}
    ask
  esac
  if ! is_whole; then
    trailer >>"$file"
    echo "$(date -u +%Y-%m-%dT%H:%M:%SZ) No decision for $agent $event: Node or the runtime is missing, or too slow." >>errors.log
    return
  fi
  case $answer in *"${separator}commands$separator"*) [ "$HOOKLINE_PROBE" ] || run_commands ;; esac
  IFS=$separator
  set -f
  set -- $answer
  set +f
  unset IFS
  # What comes before the last five fields is an HTTP header, or noise from a plugin.
  shift $(($# - 5))
  trailer "$4" >>"$file"
  [ -n "$4" ] || return
  case $4 in *'"applied":"deny"'* | *'"applied":"ask"'*) is_stopped=1 ;; esac
  trap "exit $1" EXIT
  [ -z "$2" ] || printf '%s\n' "$2"
  [ -z "$3" ] || printf '%s\n' "$3" >&3
}

record() {
  header
  # If the disk is full, read on, so that the agent's write does not fail.
  within 2 cat
  [ $? -ne 1 ] || within 2 cat >/dev/null
  trailer
}

command_line_of() {
  if [ -d /proc/self ]; then tr '\0' ' ' <"/proc/$1/cmdline"; else ps -ww -o args= -p "$1"; fi
}

# Process ids are reused, so one is trusted only while its command line is a drain's. Without a locale, `ps`
# garbles what is not ASCII, so the path is compared from there on.
is_draining() {
  read -r running <"$home/drain.pid" || return
  case $(command_line_of "$running") in *"${script##*[![:print:]]} --drain"*) ;; *) return 1 ;; esac
}

drain() {
  [ -z "$HOOKLINE_PROBE" ] || return
  is_draining && return
  find_node || return
  cd "$home" || return
  trap '' HUP INT
  env $clean "HOME=$HOME" "PATH=$PATH" "HOOKLINE_HOME=$home" @DESKTOP@ nice "$node" "$script" --drain </dev/null >/dev/null 3>&- &
  echo $! >|drain.pid
}

notifies() { settings_mention '[Nn][Oo][Tt][Ii][Ff][Yy]'; }

# The drain sends the notices, so one starts at once where a notice may be due.
is_worth_a_notice() {
  case $agent:$event in @ASKING@) notifies; return ;; esac
  [ "$is_stopped" ] && { notifies; return; }
  case $agent:$event in @CALLS@) notifies && grep -Eiq @QUESTIONS@ "$file" ;; *) false ;; esac
}

decides= is_named= is_stopped=
[ "$5" = --record-only ] || case $agent:$event in
  @DECIDING@) { [ "$guarded" ] || has_policy || plugins_changed; } && decides=1 ;;
  @OCCASIONS@) has_commands && decides=1 ;;
  @AGENTS@) ;;
  *) plugins_changed && decides=1 ;;
esac
[ "$decides" ] || [ "$5" = --record-only ] || case $agent:$event in @CALLS@) decides=perhaps ;; esac
case $decides in
  1)
    start_record
    take_payload_and_ask || take_payload
    decide ;;
  perhaps)
    start_record
    take_payload
    set -f
    [ ${#payload} -gt 32768 ] || { names_policy && is_named=1; }
    set +f
    unset IFS
    if [ "$is_named" ] || [ ${#payload} -gt 32768 ]; then decide; else trailer >>"$file"; fi ;;
  *) record >>"$file" ;;
esac

# Counting the spool takes time, so only about one hook in sixty does.
case $agent:$event in
  @ENDING@) drain ;;
  *)
    if is_worth_a_notice; then drain
    elif [ $(($$ % 61)) -eq 0 ]; then set -- "$home"/spool/*; [ $# -lt @BACKLOG@ ] || drain
    fi ;;
esac

}
