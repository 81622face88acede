package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import amd.tools.fixture.App;
import amd.tools.fixture.Captures;
import amd.tools.fixture.Dex;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The four add-ons, and models that one real {@code amd train} made with them from generated apps,
 * logs and captures. They say nothing about accuracy.
 */
final class Addons {
  static final List<String> ROLES = List.of("frequency", "image", "sequence", "traffic");
  static final Path FOLDER = Checkout.ROOT.resolve("itest/target/addons");
  static final Path PLUGINS = FOLDER.resolve("plugins");
  static final Path MODELS = FOLDER.resolve("models");

  /** With a log and a capture beside it, as has {@link #HARMLESS}. Training saw neither. */
  static final Path SPY = FOLDER.resolve("unseen/spy.apk");

  static final Path HARMLESS = FOLDER.resolve("unseen/harmless.apk");

  private static final int APPS_PER_CLASS = 24;

  private static Command training;

  private Addons() {}

  /** Trains at the first call. */
  static synchronized Command train() throws IOException, InterruptedException {
    if (training != null) {
      return training;
    }
    Files.createDirectories(PLUGINS);
    for (String bundle :
        Stream.concat(ROLES.stream().map(role -> "amd.addon." + role), Stream.of("amd.lib.ort"))
            .toList()) {
      Files.copy(
          Checkout.jar(bundle),
          PLUGINS.resolve(bundle + ".jar"),
          StandardCopyOption.REPLACE_EXISTING);
    }
    Random random = new Random(1);
    StringBuilder list = new StringBuilder("path,trace,trace,label,family\n");
    for (int i = 0; i < 2 * APPS_PER_CLASS; i++) {
      write(FOLDER.resolve("data/" + i + ".apk"), i % 2 == 0, random);
      list.append("data/N.apk,data/N.strace,data/N.pcap,".replace("N", "" + i))
          .append(i % 2 == 0 ? "malware,Spyware\n" : "benign,\n");
    }
    write(SPY, true, random);
    write(HARMLESS, false, random);
    List<Object> words =
        new ArrayList<>(
            List.of("train", "--plugins", PLUGINS, "--out", MODELS, "--force", "--format", "json"));
    words.addAll(
        List.of(
            "--data",
            Files.writeString(FOLDER.resolve("list.csv"), list),
            "--roles",
            String.join(",", ROLES) + ",fusion"));
    Stream.of(
            "frequency.layers=16-8",
            "image.side=16",
            "image.filters=4-8",
            "sequence.units=8",
            "traffic.filters=2-2",
            "traffic.features=8",
            "traffic.trees=5",
            "head.layers=8",
            "head.maxEpochs=10")
        .forEach(setting -> words.addAll(List.of("--set", setting)));
    ROLES.forEach(role -> words.addAll(List.of("--set", role + ".maxEpochs=5")));
    training = Command.run(words.toArray());
    assertThat(training.err()).isEmpty();
    return training;
  }

  static List<Path> recordings(Path app) {
    return Stream.of(".strace", ".pcap")
        .map(ending -> Path.of(app.toString().replaceFirst("\\.apk$", ending)))
        .toList();
  }

  private static void write(Path app, boolean spy, Random random) throws IOException {
    Files.createDirectories(app.getParent());
    Dex code =
        new Dex()
            .method(
                "com.example.Main.run",
                "android.os.Process.myPid",
                spy
                    ? "android.telephony.TelephonyManager.getDeviceId"
                    : "android.widget.Toast.show");
    for (int i = random.nextInt(5); i < (spy ? 200 : 10); i++) {
      code.method("com.example.Main.m" + i);
    }
    new App("com.example.app").permissions("INTERNET").code(code).writeTo(app);
    Files.writeString(
        recordings(app).get(0), Logs.of(random, 8, spy ? OptionalInt.of(2) : OptionalInt.empty()));
    String request =
        (spy ? "POST /upload/contacts" : "GET /weather/today")
            + " HTTP/1.1\r\nHost: h"
            + random.nextInt(1000)
            + ".example.com\r\n\r\n";
    Files.write(
        recordings(app).get(1),
        Captures.pcap(
            ByteOrder.LITTLE_ENDIAN,
            Captures.RAW_IP,
            1,
            Captures.ipv4(6, Captures.tcp(80, Captures.SYN, "")),
            Captures.ipv4(6, Captures.tcp(80, Captures.ACK, request))));
  }
}
