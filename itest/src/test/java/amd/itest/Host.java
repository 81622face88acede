package amd.itest;

import amd.embed.Amd;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A host program. It prints what it sees, and ends by returning. */
public final class Host {
  private Host() {}

  public static void main(String[] args) throws Exception {
    try (Amd second = Amd.start();
        InputStream app = Files.newInputStream(Path.of(args[0]))) {
      try (Amd first = Amd.builder().plugins(Path.of(args[1])).start()) {
        System.out.println(first.scan(Path.of(args[0])).verdict() + " " + first.stages().size());
      }
      System.out.println(second.scan("upload", app).verdict() + " " + second.stages().size());
    }
    System.out.println(
        Stream.of("org/osgi/framework/Bundle", "com/fasterxml/jackson/core/JsonParser")
            .filter(name -> ClassLoader.getSystemResource(name + ".class") != null)
            .toList());
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getThreadGroup() != null
          && thread.getThreadGroup().getName().matches("main|Config.*")
          && thread != Thread.currentThread()) {
        thread.join(10_000);
        System.out.print(thread.isAlive() ? "left " + thread + "\n" : "");
      }
    }
  }
}
