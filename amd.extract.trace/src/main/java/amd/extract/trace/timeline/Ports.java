package amd.extract.trace.timeline;

import java.util.Set;

/** Names ports. Only those of well-known services mean the same from run to run. */
public final class Ports {
  /** FTP, SSH, Telnet, mail, DNS, DHCP, HTTP, NTP, TLS, SIP, push messages, adb, IRC and Tor. */
  private static final Set<Integer> KNOWN =
      Set.of(
          21, 22, 23, 25, 53, 67, 80, 123, 443, 465, 587, 853, 993, 5060, 5222, 5228, 5353, 5555,
          6667, 8080, 8443, 9001, 9050);

  private Ports() {}

  /** The first of the ports that is well known, or {@code other}. */
  public static String name(int... ports) {
    for (int port : ports) {
      if (KNOWN.contains(port)) {
        return Integer.toString(port);
      }
    }
    return "other";
  }
}
