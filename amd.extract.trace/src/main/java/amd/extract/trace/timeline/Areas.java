package amd.extract.trace.timeline;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names the part of Android's file system that a path lies in, without the app's own name. */
public final class Areas {
  private static final Pattern APP_DATA =
      Pattern.compile("/data/(?:data|user(?:_de)?/\\d+)/[^/]+/?([^/]*)");

  private static final Set<String> APP_FOLDERS =
      Set.of("databases", "shared_prefs", "files", "cache", "code_cache", "lib", "no_backup");

  /** Prefixes and their names. The first that fits counts. */
  private static final List<Map.Entry<String, String>> PREFIXES =
      List.of(
          Map.entry("/dev/ashmem", "ashmem"),
          Map.entry("/dev/alarm", "alarm"),
          Map.entry("/dev/urandom", "random"),
          Map.entry("/dev", "device"),
          Map.entry("/proc/self/fd", "descriptors"),
          Map.entry("/proc/self", "self"),
          Map.entry("/proc/meminfo", "memory"),
          Map.entry("/proc/cpuinfo", "processor"),
          Map.entry("/proc", "processes"),
          Map.entry("/sys/", "kernel"),
          Map.entry("/system/app/webview", "webview"),
          Map.entry("/system/framework", "framework"),
          Map.entry("/system/lib", "libraries"),
          Map.entry("/apex", "libraries"),
          Map.entry("/system/bin", "programs"),
          Map.entry("/system/xbin", "programs"),
          Map.entry("/sbin", "programs"),
          Map.entry("/system/etc", "settings"),
          Map.entry("/system/fonts", "fonts"),
          Map.entry("/system", "system"),
          Map.entry("/vendor", "vendor"),
          Map.entry("/odm", "vendor"),
          Map.entry("/data/app", "installed"),
          Map.entry("/data/dalvik-cache", "compiled"),
          Map.entry("/data/local", "local"),
          Map.entry("/data/misc", "misc"),
          Map.entry("/data", "data"),
          Map.entry("/storage/emulated/0/Android", "app-storage"),
          Map.entry("/sdcard/Android", "app-storage"),
          Map.entry("/storage", "storage"),
          Map.entry("/sdcard", "storage"),
          Map.entry("/mnt", "mounts"),
          Map.entry("/", "other"));

  private Areas() {}

  /** A name such as {@code app-databases}, {@code libraries} or {@code su}. */
  public static String of(String path) {
    if (path.endsWith("/su")) {
      return "su";
    }
    Matcher appData = APP_DATA.matcher(path);
    if (appData.lookingAt()) {
      return path.endsWith(".dex") || path.endsWith(".jar") || path.endsWith(".apk")
          ? "app-code"
          : inApp(appData.group(1));
    }
    for (Map.Entry<String, String> prefix : PREFIXES) {
      if (path.startsWith(prefix.getKey())) {
        return prefix.getValue();
      }
    }
    return "relative";
  }

  private static String inApp(String folder) {
    if (APP_FOLDERS.contains(folder)) {
      return "app-" + folder;
    }
    if (folder.startsWith("app_")) {
      return folder.startsWith("app_webview") ? "app-webview" : "app-folder";
    }
    return folder.isEmpty() ? "app" : "app-other";
  }
}
