package amd.extract.apk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.internal.CallSites;
import amd.api.sample.ApiCalls;
import amd.api.sample.Code;
import amd.api.sample.Code.Measure;
import amd.api.sample.Manifest;
import amd.api.sample.Problem;
import amd.tools.fixture.App;
import amd.tools.fixture.Dex;
import amd.tools.fixture.Zip;
import com.android.tools.smali.dexlib2.Opcode;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableArrayPayload;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction10x;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction11n;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableInstruction11x;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutablePackedSwitchPayload;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableSparseSwitchPayload;
import com.android.tools.smali.dexlib2.immutable.instruction.ImmutableSwitchElement;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodeTest {
  private static final String SEND = "android.telephony.SmsManager.sendTextMessage";

  private static Set<String> calls(Dex... dexFiles) throws IOException {
    App app = new App("a.b");
    Stream.of(dexFiles).forEach(app::code);
    return Opened.read(app.toZip(), ApiCalls.class).methods();
  }

  @Test
  void theMethodsThatMakeACallAreNamedOverAllDexFiles() throws IOException {
    String exec = "java.lang.Runtime.exec";
    App app =
        new App("com.example.app")
            .code(
                new Dex()
                    .method("com.example.A.first", "java.lang.String.trim")
                    .method("com.example.A.second", exec, exec))
            .code(new Dex().method("com.example.B.third", exec));

    try (Opened opened = new Opened(app.toZip().toBytes())) {
      assertThat(opened.facet(CallSites.class).orElseThrow().callers(Set.of(exec, SEND)))
          .isEqualTo(Map.of(exec, List.of("com.example.A.second", "com.example.B.third")));
    }
  }

  @Test
  void callsComeFromEveryDexFileAndAreOnlyThoseToThePlatform() throws IOException {
    Dex first =
        new Dex()
            .method(
                "a.b.Main.run",
                SEND,
                "a.b.Other.help",
                "javax.inject.Provider.get",
                "android.support.v4.app.Fragment.onStart");
    Dex second =
        new Dex()
            .method(
                "a.b.Other.help",
                "javax.net.ssl.SNIHostName.getAsciiName",
                "java.lang.Runtime.exec",
                "android.provider.Settings$Secure.getString");

    assertThat(calls(first, second))
        .containsExactlyInAnyOrder(
            SEND,
            "javax.net.ssl.SNIHostName.getAsciiName",
            "java.lang.Runtime.exec",
            "android.provider.Settings$Secure.getString");
  }

  @Test
  void aStubHidesNoCallAndIsNotACallItself() throws IOException {
    Dex dex =
        new Dex()
            .method(SEND)
            .method("android.telephony.SmsManager.divideMessage")
            .method("a.b.Main.run", SEND);

    assertThat(calls(dex)).containsExactly(SEND);
  }

  @Test
  void theCallsAreTheSameWhenThePassThatMeasuresTheCodeFindsThem() throws IOException {
    Zip app =
        new App("a.b")
            .code(new Dex().method("a.b.A.run"))
            .code(new Dex().method(SEND).method("a.b.B.run", SEND))
            .toZip()
            .alter("classes.dex", bytes -> Arrays.copyOf(bytes, 150));

    try (Opened opened = new Opened(app.toBytes())) {
      opened.facet(Code.class);

      assertThat(opened.facet(ApiCalls.class)).hasValue(new ApiCalls(Set.of(SEND)));
      assertThat(opened.problems).hasSize(1);
    }
  }

  @Test
  void aDamagedDexFileIsAProblemAndHidesNoOther() throws IOException {
    Zip app =
        new App("a.b")
            .code(new Dex().method("a.b.A.run"))
            .code(new Dex().method("a.b.B.run", SEND))
            .toZip()
            .alter("classes.dex", bytes -> Arrays.copyOf(bytes, 150));

    try (Opened opened = new Opened(app.toBytes())) {
      assertThat(opened.facet(ApiCalls.class)).hasValue(new ApiCalls(Set.of(SEND)));
      assertThat(opened.problems)
          .extracting(Problem::message)
          .containsExactly("classes.dex is cut off, or points outside itself");
    }
  }

  @Test
  void theStructureIsSummedAndTrigramsStayWithinAMethod() throws IOException {
    Dex first = new Dex().method("a.A.one", SEND, SEND, SEND).method("a.A.two", SEND);
    Dex second = new Dex().method("a.B.three");

    Code code = Opened.read(new App("a.b").code(first).code(second).toZip(), Code.class);

    assertThat(code.measures())
        .containsEntry(Measure.DEX_FILES, 2.0)
        .containsEntry(Measure.DEX_BYTES, (double) first.toBytes().length + second.toBytes().length)
        .containsEntry(Measure.CLASSES, 2.0)
        .containsEntry(Measure.METHOD_IDS, 4.0)
        .containsEntry(Measure.METHODS, 3.0)
        .containsEntry(Measure.INSTRUCTIONS, 7.0);
    assertThat(code.opcodeTrigrams())
        .hasValue(Map.of("invoke invoke invoke", 1L, "invoke invoke return", 1L));
  }

  @Test
  void payloadsAreSteppedOverAndNotReadAsInstructions() throws IOException {
    Dex dex =
        new Dex()
            .method(
                "a.A.run",
                List.of(
                    new ImmutableInstruction11n(Opcode.CONST_4, 0, 1),
                    new ImmutableInstruction10x(Opcode.RETURN_VOID),
                    new ImmutableArrayPayload(1, List.<Number>of(0x71, 0x71, 0x71)),
                    new ImmutablePackedSwitchPayload(List.of(new ImmutableSwitchElement(0x71, 0))),
                    new ImmutableSparseSwitchPayload(List.of(new ImmutableSwitchElement(0x71, 0))),
                    new ImmutableInstruction11x(Opcode.THROW, 0)));

    assertThat(Opened.read(new App("a.b").code(dex).toZip(), Code.class).opcodeTrigrams())
        .hasValue(Map.of("const return throw", 1L));
  }

  @Test
  void stringEntropyIsInBitsPerByte() throws IOException {
    // The file's strings are these four.
    String text = "La/A;" + "Ljava/lang/Object;" + "V" + "run";
    double bits =
        text.chars()
            .mapToDouble(
                c ->
                    -Math.log(
                            (double) text.chars().filter(other -> other == c).count()
                                / text.length())
                        / Math.log(2))
            .average()
            .orElseThrow();

    Code code = Opened.read(new App("a.b").code(new Dex().method("a.A.run")).toZip(), Code.class);

    assertThat(code.measures().get(Measure.STRINGS)).isEqualTo(4);
    assertThat(code.measures().get(Measure.STRING_ENTROPY)).isCloseTo(bits, within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(ints = {35, 37, 38, 39, 40})
  void everyVersionOfDexIsRead(int version) throws IOException {
    byte[] dex = new Dex().method("a.A.run", SEND).toBytes(version);

    assertThat(new String(dex, 4, 3, UTF_8)).isEqualTo("0" + version);
    assertThat(
            Opened.read(new App("a.b").toZip().add("classes.dex", dex), ApiCalls.class).methods())
        .containsExactly(SEND);
  }

  @Test
  void aNameThatClaimsToBeHugeIsNotDecoded() throws IOException {
    byte[] dex = new Dex().method("a.Main.run", SEND).toBytes();
    ByteBuffer.wrap(dex)
        .put(new String(dex, ISO_8859_1).indexOf("La/Main;") - 1, new byte[] {-1, -1, -1, -1, 7});

    try (Opened opened = new Opened(dex)) {
      assertThat(opened.facet(CallSites.class).orElseThrow().callers(Set.of(SEND)))
          .isEqualTo(Map.of(SEND, List.of("(a long name).run")));
    }
  }

  @Test
  void theLaterPartsOfAContainerAreRead() throws IOException {
    Zip app =
        new App("a.b").toZip().add("classes.dex", new Dex().method("a.A.run", SEND).toContainer());

    assertThat(Opened.read(app, ApiCalls.class).methods()).containsExactly(SEND);
    assertThat(Opened.read(app, Code.class).measures()).containsEntry(Measure.DEX_FILES, 2.0);
  }

  @Test
  void aBareDexFileHasCallsAndNoManifest() throws IOException {
    try (Opened opened = new Opened(new Dex().method("a.A.run", SEND).toBytes())) {
      assertThat(opened.facet(ApiCalls.class)).hasValue(new ApiCalls(Set.of(SEND)));
      assertThat(opened.facet(Manifest.class)).isEmpty();
      assertThat(opened.problems).isEmpty();
    }
  }
}
