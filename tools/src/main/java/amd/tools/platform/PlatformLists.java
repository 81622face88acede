package amd.tools.platform;

import com.reandroid.arsc.chunk.xml.ResXmlDocument;
import com.reandroid.arsc.io.BlockReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Usage: {@code PlatformLists FOLDER JAR...}, with Robolectric's {@code android-all} jars. Old and
 * new releases together have the classes that were removed and those that were added.
 */
public final class PlatformLists {
  /** What an app's class loader finds in Android. The jars hold the system server's code too. */
  private static final Pattern VISIBLE =
      Pattern.compile(
          "(android/(?!support/|annotation/|internal/|processor/)|dalvik/|libcore/|com/android/internal/|sun/misc/"
              + "|javax/(crypto|microedition|net|security|sql|xml)/"
              + "|org/(apache/http|json|w3c/dom|xml/sax|xmlpull/v1)/)[^$]*\\.class");

  private static final Pattern ACTION_FIELD =
      Pattern.compile("ACTION_\\w+|\\w+_ACTION|SERVICE_INTERFACE");
  private static final Pattern ACTION = Pattern.compile("(com\\.)?android(\\.\\w+){2,}");
  private static final int NAME_ATTRIBUTE = 0x01010003;

  private final Set<String> classes = new TreeSet<>();
  private final Set<String> permissions = new TreeSet<>();
  private final Set<String> actions = new TreeSet<>();

  private PlatformLists() {}

  public static void main(String[] args) throws IOException {
    PlatformLists lists = new PlatformLists();
    for (String jar : List.of(args).subList(1, args.length)) {
      try (ZipFile zip = new ZipFile(jar)) {
        lists.add(zip);
      }
    }
    lists.addNewerJavax();
    Path folder = Files.createDirectories(Path.of(args[0]));
    Files.write(folder.resolve("classes.txt"), lists.classes);
    Files.write(folder.resolve("permissions.txt"), lists.permissions);
    Files.write(folder.resolve("actions.txt"), lists.actions);
  }

  private void add(ZipFile jar) throws IOException {
    for (ZipEntry entry : Collections.list(jar.entries())) {
      String name = entry.getName();
      if (VISIBLE.matcher(name).matches()) {
        classes.add(className(name));
      }
      if (name.startsWith("android/") && name.endsWith(".class")) {
        addActions(jar.getInputStream(entry).readAllBytes());
      } else if (name.equals("AndroidManifest.xml")) {
        addPermissions(jar.getInputStream(entry).readAllBytes());
      }
    }
  }

  /**
   * Since Android 7 the {@code javax} packages come from OpenJDK, and the jars leave them out. So
   * those that Android has are completed from the JDK that runs this.
   */
  private void addNewerJavax() throws IOException {
    Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
    Set<String> packages =
        classes.stream().map(PlatformLists::packageOf).collect(Collectors.toSet());
    try (Stream<Path> files = Files.walk(base.resolve("javax"))) {
      files
          .map(file -> base.relativize(file).toString())
          .filter(VISIBLE.asMatchPredicate())
          .map(PlatformLists::className)
          .filter(name -> packages.contains(packageOf(name)))
          .forEach(classes::add);
    }
  }

  private static String className(String file) {
    return file.substring(0, file.length() - ".class".length()).replace('/', '.');
  }

  private static String packageOf(String className) {
    return className.substring(0, className.lastIndexOf('.'));
  }

  private void addPermissions(byte[] manifest) throws IOException {
    ResXmlDocument document = new ResXmlDocument();
    document.readBytes(new BlockReader(manifest));
    document
        .getDocumentElement()
        .getElements("permission")
        .forEachRemaining(
            permission ->
                permissions.add(
                    permission.searchAttributeByResourceId(NAME_ATTRIBUTE).getValueAsString()));
  }

  private void addActions(byte[] classFile) {
    ClassVisitor constants =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable FieldVisitor visitField(
              int access,
              String name,
              String type,
              @Nullable String signature,
              @Nullable Object value) {
            if (value instanceof String text
                && ACTION_FIELD.matcher(name).matches()
                && ACTION.matcher(text).matches()) {
              actions.add(text);
            }
            return null;
          }
        };
    new ClassReader(classFile).accept(constants, ClassReader.SKIP_CODE);
  }
}
