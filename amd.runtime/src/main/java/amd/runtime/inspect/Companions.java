package amd.runtime.inspect;

import amd.api.sample.Found;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Pairs recordings with their apps by name. {@code app.strace}, {@code app.apk.pcap} and {@code
 * app.strace.gz} belong to {@code app.apk}, or to the one record of facts in {@code app.json}.
 */
public final class Companions {
  private static final Pattern ENDING =
      Pattern.compile("(?i)(?<=.)\\.[^.]+(\\.(gz|xz|bz2|zst|zip))?$");

  /** What a file holds. */
  public enum Content {
    ONE_APP,
    /** Or what cannot be read at all, and so may have been one. */
    RECORDING,
    OTHER
  }

  private Companions() {}

  /** Keeps the order of the files, and looks into only those that share a name with another. */
  public static List<Found> pair(List<Path> files, Function<Path, Content> look) {
    Map<String, List<Path>> byName = new HashMap<>();
    for (Path file : files) {
      Stream.of(stem(file), file.toString())
          .distinct()
          .forEach(name -> byName.computeIfAbsent(name, n -> new ArrayList<>()).add(file));
    }
    Map<Path, Content> contents = new HashMap<>();
    Map<Path, List<Path>> recordings = new HashMap<>();
    for (Path file : files) {
      List<Path> namesakes = byName.getOrDefault(stem(file), List.of());
      if (namesakes.size() > 1 && contents.computeIfAbsent(file, look) == Content.RECORDING) {
        namesakes.stream()
            .filter(other -> contents.computeIfAbsent(other, look) == Content.ONE_APP)
            .forEach(app -> recordings.computeIfAbsent(app, a -> new ArrayList<>()).add(file));
      }
    }
    Set<Path> taken =
        recordings.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    return files.stream()
        .filter(file -> !taken.contains(file))
        .map(file -> new Found(file, recordings.getOrDefault(file, List.of())))
        .toList();
  }

  private static String stem(Path file) {
    String path = file.toString();
    String name = String.valueOf(file.getFileName());
    Matcher ending = ENDING.matcher(name);
    return ending.find() ? path.substring(0, path.length() - ending.group().length()) : path;
  }
}
