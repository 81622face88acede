package amd.extract.trace.strace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import amd.api.internal.SystemCalls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** Linux's system calls on x86 and ARM, in 32 and 64 bits. */
@Component
public final class LinuxCalls implements SystemCalls {
  private static final Set<String> NAMES = load();

  /** What strace prints for a call that is newer than it is. */
  private static final Pattern NUMBERED =
      Pattern.compile("(sys|syscall)_(0x\\p{XDigit}{1,8}|\\d{1,8})");

  /** Marks the 32-bit version of a call for wide ids, sizes or times. */
  private static final Pattern WIDTH = Pattern.compile("(_time64|64_64|32|64)$");

  /** The first name of each line stands for the others, which some processors have in its place. */
  private static final Map<String, String> ALIASES =
      aliases(
          """
          clone clone3 fork vfork
          dup3 dup2
          epoll_create1 epoll_create
          epoll_pwait epoll_wait epoll_pwait2
          eventfd2 eventfd
          faccessat access faccessat2
          fadvise arm_fadvise
          fchmodat chmod fchmodat2
          fchownat chown lchown
          fstatat stat lstat newfstatat statx
          getrlimit ugetrlimit
          inotify_init1 inotify_init
          linkat link
          lseek _llseek
          mkdirat mkdir
          mknodat mknod
          mmap mmap2
          openat open openat2 creat
          pipe2 pipe
          ppoll poll
          pselect6 select _newselect
          readlinkat readlink
          recvfrom recv
          renameat rename renameat2
          rt_sigaction sigaction
          rt_sigprocmask sigprocmask
          rt_sigreturn sigreturn
          rt_sigsuspend sigsuspend
          sendto send
          accept4 accept
          symlinkat symlink
          unlinkat unlink rmdir
          wait4 waitpid
          """);

  @Override
  public Optional<String> canonical(String name) {
    if (!NAMES.contains(name) && !NUMBERED.matcher(name).matches()) {
      return Optional.empty();
    }
    String narrow = NAMES.contains(name) ? WIDTH.matcher(name).replaceFirst("") : name;
    return Optional.of(ALIASES.getOrDefault(narrow, narrow));
  }

  private static Map<String, String> aliases(String lines) {
    Map<String, String> aliases = new HashMap<>();
    lines
        .lines()
        .map(line -> List.of(line.split(" ")))
        .forEach(names -> names.forEach(name -> aliases.put(name, names.get(0))));
    return Map.copyOf(aliases);
  }

  private static Set<String> load() {
    try (InputStream in = requireNonNull(LinuxCalls.class.getResourceAsStream("calls.txt"))) {
      return Set.copyOf(new String(in.readAllBytes(), UTF_8).lines().toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
