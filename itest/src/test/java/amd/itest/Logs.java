package amd.itest;

import java.util.List;
import java.util.OptionalInt;
import java.util.Random;

/** Generated strace logs, which say nothing about accuracy on apps. */
final class Logs {
  private static final List<String> USUAL =
      List.of(
          "read(3, \"\", 8) = 8",
          "write(4, \"\", 8) = 8",
          "futex(0x1, FUTEX_WAKE, 1) = 0",
          "ioctl(8, BINDER_WRITE_READ, 0x1) = 0",
          "getuid32() = 10144");

  private static final String PAYLOAD =
      "execve(\"/system/xbin/su\", [\"su\"], 0x1) = -1 ENOENT (No such file or directory)";

  private Logs() {}

  /** Ten calls a second. For three seconds from a given one, some of them are the payload. */
  static String of(Random random, int seconds, OptionalInt payloadSecond) {
    StringBuilder log = new StringBuilder();
    for (int call = 0; call < 10 * seconds; call++) {
      int since = call - 10 * payloadSecond.orElse(seconds);
      boolean payload = since >= 0 && since < 30 && call % 2 == 0;
      log.append(call == 0 ? "     0.000000 " : "     0.100000 ")
          .append(payload ? PAYLOAD : USUAL.get(random.nextInt(USUAL.size())))
          .append('\n');
    }
    return log.toString();
  }

  static String harmless(int seconds) {
    return of(new Random(1), seconds, OptionalInt.empty());
  }
}
