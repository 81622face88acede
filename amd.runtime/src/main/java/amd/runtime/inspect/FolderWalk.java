package amd.runtime.inspect;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists the files under a path. It follows links, and enters no folder twice. */
public final class FolderWalk extends SimpleFileVisitor<Path> {
  private final List<Path> files = new ArrayList<>();
  private final Set<Path> entered = new HashSet<>();

  private final Set<Path> grouped = new HashSet<>();
  private final Function<Path, List<Path>> members;

  private FolderWalk(Function<Path, List<Path>> members) {
    this.members = members;
  }

  /**
   * Takes what finds the files in a folder that make one input. The folder is listed in their
   * place.
   */
  public static List<Path> files(Path path, Function<Path, List<Path>> members) {
    FolderWalk walk = new FolderWalk(members);
    try {
      Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
    } catch (IOException e) {
      walk.files.add(path);
    }
    return walk.files.stream().sorted().toList();
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
      throws IOException {
    if (!entered.add(folder.toRealPath())) {
      return FileVisitResult.SKIP_SUBTREE;
    }
    if (grouped.addAll(members.apply(folder))) {
      files.add(folder);
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    if (!grouped.contains(file)) {
      files.add(file);
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    if (!(failure instanceof FileSystemLoopException)) {
      files.add(file);
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
    return failure == null ? FileVisitResult.CONTINUE : visitFileFailed(folder, failure);
  }
}
