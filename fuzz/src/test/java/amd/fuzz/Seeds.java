package amd.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.model.file.ModelsOutput;
import amd.tools.fixture.App;
import amd.tools.fixture.AppBundle;
import amd.tools.fixture.Dex;
import amd.tools.fixture.Zip;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small, sound inputs of each kind. */
final class Seeds {
  private static final String MANIFEST = "AndroidManifest.xml";
  private static final String BUNDLE_MANIFEST = "base/manifest/" + MANIFEST;
  private static final Dex CODE =
      new Dex()
          .method("a.Main.run", "java.lang.Runtime.exec", "a.Main.run")
          .method("java.lang.Runtime.exec");
  private static final Map<String, byte[]> APP =
      new App("a.b")
          .permissions("SEND_SMS")
          .launcher(".Main")
          .versionCodeAsResource(3)
          .toZip()
          .contents();
  private static final Map<String, byte[]> BUNDLE =
      new AppBundle("a.b", 3).module("base", CODE, "SEND_SMS").toZip().contents();

  private Seeds() {}

  private static Zip stored(Map<String, byte[]> entries) {
    Zip zip = new Zip();
    entries.forEach(zip::store);
    return zip;
  }

  static List<byte[]> archives() {
    byte[] app = new App("a.b").code(CODE).toZip().toBytes();
    byte[] split = new App("a.b").split("de").toZip().toBytes();
    return List.of(
        app,
        stored(BUNDLE).toBytes(),
        new Zip().store("b.apk", app).add("s.apk", split).store("c", CODE.toBytes()).toBytes(),
        stored(APP)
            .store("assets/a", new Zip().store("b", app).toBytes())
            .disguise(MANIFEST, true, 99, 1)
            .prepend(new byte[5])
            .toBytes());
  }

  /** The first byte says which of the four files the rest is. */
  static List<byte[]> resources() {
    List<byte[]> files =
        List.of(
            APP.get(MANIFEST),
            APP.get("resources.arsc"),
            BUNDLE.get(BUNDLE_MANIFEST),
            BUNDLE.get("base/resources.pb"));
    return IntStream.range(0, files.size())
        .mapToObj(
            i ->
                ByteBuffer.allocate(files.get(i).length + 1)
                    .put((byte) i)
                    .put(files.get(i))
                    .array())
        .toList();
  }

  static byte[] aroundResources(byte[] input) {
    int which = input.length == 0 ? 0 : input[0] & 3;
    return stored(which < 2 ? APP : BUNDLE)
        .alter(
            List.of(MANIFEST, "resources.arsc", BUNDLE_MANIFEST, "base/resources.pb").get(which),
            old -> Arrays.copyOfRange(input, Math.min(1, input.length), input.length))
        .toBytes();
  }

  static List<byte[]> code() {
    return List.of(CODE.toBytes(), CODE.toContainer());
  }

  static List<byte[]> logs() {
    return texts(
        """
        12:00:00.100000 openat(AT_FDCWD, "/data/data/a.b/x\\n", O_RDONLY) = 3 <0.000010>
        [pid  12] 12:00:00.900000 connect(3, {sa_family=AF_INET, sin_port=htons(443), sin_addr=inet_addr("192.0.2.1")}, 16 <unfinished ...>
        [pid  12] 12:00:01.000000 <... connect resumed>) = -1 ENOENT (No such file or directory)
        12:00:02.000000 --- SIGCHLD {si_signo=SIGCHLD} ---
        12:00:03.000000 +++ exited with 0 +++
        """,
        "11 1700000000.5 ioctl(8, BINDER_WRITE_READ, 0x1) = 0\n12      0.100000 clone(child_stack=0, flags=CLONE_VM) = 13\n");
  }

  /** A TCP segment over Ethernet, in pcap and in pcapng. */
  static List<byte[]> captures() {
    String packet =
        "00".repeat(12)
            + "0800"
            + "4500002c000000004006"
            + "0000c0000201c0000202"
            + "c00001bb"
            + "00".repeat(8)
            + "5002000000000000"
            + "47455420"
            + "0000";
    return Stream.of(
            "a1b2c3d400020004"
                + "00".repeat(8)
                + "0000ffff00000001"
                + ("0000000100000000" + "0000003c0000003c" + packet).repeat(2),
            "0a0d0d0a0000001c1a2b3c4d00010000ffffffffffffffff0000001c"
                + "0000000100000020000100000000ffff000900010900000000000000"
                + "00000020"
                + "000000060000005c"
                + "00".repeat(12)
                + "0000003c0000003c"
                + packet
                + "0000005c")
        .map(HexFormat.of()::parseHex)
        .toList();
  }

  static List<byte[]> documents() {
    return texts(
        """
        {"schema":1,"file":"a","sha256":"ab","minSdk":21.0,"permissions":["SEND_SMS"],"components":[{"kind":"service","name":"s","exported":true}],\
        "opcodeTrigrams":{"a b c":1},"verified":true,"signers":["ab"],"splits":[{"file":"s"}],"parts":[{"apiCalls":["a.b"]}],"problems":[{"code":"x"}]}
        """,
        """
        {"apkName":"a","opennet":{"1.5":{"desthost":"192.0.2.1","destport":"80"}},"sendsms":{"2":{"number":"1"}},"fdaccess":{"3":{"operation":"write","path":"/sdcard/x"}}}
        """,
        """
        {"info":{},"droidmon":{"raw":[{"timestamp":1,"class":"a.B","method":"c"}]},"behavior":{"processes":[{"calls":[{"api":"x","time":1.5}]}]}}
        """);
  }

  static List<byte[]> texts() {
    return texts(
        "A title\n\nSEND_SMS;\"Intent :: BOOT\nCOMPLETED\";size;date;family;Class\n1;0;1,5;2020-01-31;a;S\n0;?;1.234,5;31.1.2021;;B\n",
        "\ufeffLandroid/os/Parcel;->readInt()I,call:mmap,label\r\n1,7,malware\r\n0,2,benign\r\n",
        "path\tlabel\tdate\na.apk\t1\t1/2/2020\n",
        "# ours\nblock 0.9\nreview;0,6\ndeny sha256 " + "ab".repeat(32) + " a reason\n");
  }

  static List<byte[]> featureFiles() {
    return texts(
        "sha256,family\n"
            + "ab".repeat(32)
            + ",Some\n\0permission::android.permission.SEND_SMS\nintent::android.intent.action.MAIN\n"
            + "api_call::android/telephony/SmsManager;->sendTextMessage\nurl::example.org\n");
  }

  /** Without their checksums. */
  static List<byte[]> models() throws IOException {
    List<byte[]> models = new ArrayList<>();
    for (Path file : ModelsOutput.models(Path.of(System.getProperty("amd.root"), "models"))) {
      models.add(Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 32));
    }
    return models;
  }

  private static List<byte[]> texts(String... texts) {
    return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
  }
}
