package amd.train.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import amd.api.internal.Platform;
import amd.api.sample.Columns;
import amd.api.sample.Manifest;
import amd.api.sample.Trace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static final String SMS = "permission:android.permission.SEND_SMS";
  private static final String NET = "permission:android.permission.INTERNET";
  private static final String CLEAN = "SEND_SMS,INTERNET,size,class\n1,1,0.5,S\n0,1,?,B\n";

  static final Platform PLATFORM =
      new Platform() {
        @Override
        public boolean hasClass(String name) {
          return name.equals("android.os.Parcel");
        }

        @Override
        public Set<String> permissions() {
          return Set.of(
              "android.permission.SEND_SMS",
              "android.permission.INTERNET",
              "com.android.alarm.permission.SET_ALARM");
        }

        @Override
        public Set<String> actions() {
          return Set.of("android.intent.action.BOOT_COMPLETED");
        }
      };

  @TempDir Path folder;

  private static Source read(Path file) throws IOException {
    return new SourceReader(
            null,
            PLATFORM,
            name ->
                Optional.of(name.replace("64", ""))
                    .filter(call -> call.matches("sys_\\d+|chmod|fstat|send_sms")))
        .read(file, Intake.keeping(Set.of("Trusted")), step -> {});
  }

  private Source read(String text) throws IOException {
    return read(Files.writeString(Files.createTempFile(folder, "", ".csv"), text));
  }

  private static List<?> content(Source source) {
    return source.rows().stream().map(row -> List.of(row.input().facets(), row.malware())).toList();
  }

  @Test
  void manyColumnsOfSystemCallsBecomeATraceAndAFewStayColumns() throws IOException {
    String calls =
        IntStream.range(0, 20).mapToObj(i -> "SYS_" + i + ",").collect(Collectors.joining());
    List<Row> rows =
        read(calls
                + "fstat,fstat64,SEND_SMS,class\n"
                + "0,".repeat(19)
                + "7,1,2,1,1\n"
                + "?,".repeat(22)
                + "0,0\n")
            .rows();

    assertThat(CallColumns.of(rows.get(0).input()))
        .isEqualTo(Map.of("call:sys_19", 7.0, "call:fstat", 3.0));
    assertThat(rows.get(0).input().facet(Columns.class)).isEmpty();
    assertThat(rows.get(1).input().facet(Trace.class)).isEmpty();
    assertThat(read("chmod,SEND_SMS,class\n1,1,1\n").rows().get(0).input().facet(Columns.class))
        .hasValue(new Columns(Map.of("chmod", 1.0)));
  }

  @Test
  void aColumnThatTellsTheLabelIsRefusedUnlessItIsKept() throws IOException {
    Source source =
        read(
            "position,engines,only,trusted,size,SEND_SMS,class\n"
                + IntStream.range(0, 100)
                    .mapToObj(
                        i ->
                            i
                                + (i < 50
                                    ? ",0,?,1," + i + ",0,B\n"
                                    : "," + i % 7 + "1," + i % 2 + ",0," + (i - 40) + ",1,S\n"))
                    .collect(Collectors.joining()));

    assertThat(Corpus.of(List.of(source)).features())
        .containsExactlyInAnyOrder(SMS, "column:size", "column:trusted");
    assertThat(source.notes()).hasSize(3).first().asString().contains("column position", "--keep");
  }

  @Test
  void aRowKeepsItsDateAndFamilyApartFromItsFeatures() throws IOException {
    Source source =
        read("Year,Highest-date,MalFamily,SEND_SMS,class\n2020,3/4/2020,Joker,1,S\n2019,?,,0,B\n");

    assertThat(source.rows())
        .extracting(Row::tags)
        .containsExactly(new Tags("3/4/2020", "Joker"), Tags.NONE);
    assertThat(Corpus.of(List.of(source)).features()).containsExactly(SMS);
  }

  @Test
  void aRowBecomesTheFacetsOfAnApp() throws IOException {
    Row first = read(CLEAN).rows().get(0);

    assertThat(first.malware()).isTrue();
    assertThat(first.input().facets().values())
        .containsExactlyInAnyOrder(
            Manifest.of(
                Optional.of(Set.of("android.permission.SEND_SMS", "android.permission.INTERNET")),
                Optional.empty()),
            new Columns(Map.of("size", 0.5)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffSEND_SMS;INTERNET;size;class\r\n1;1;0,5;S\r\n;;;\r\n\r\n0;1;;B\r\n",
        "Apps of 2024\n\nLabel\tSIZE\tINTERNET\tSEND_SMS\nMalware\t.5\t1.0\tTRUE\nBenign\tNA\t1\tfalse\n",
        ",sha256,Package,send_sms,internet,size,Detection_Ratio,note,Malware\n0,ab,\"a.b\n\",1,1,0.5,0.9,x,1\n1,cd,c.d,0,1,?,0,y,0\n2,ef,e.f,0,0,0,0,z,\n",
        "Send Sms,Internet,Size,Type\n1,1,0.5,S\n0,1,,B\n",
        "permission :: SEND_SMS , android.permission.INTERNET , size , class ,\n 1 , 1 , 0.5 , s ,\n0,1,?,b\n"
      })
  void aTableAsPeopleSaveItHasTheSameFeatures(String text) throws IOException {
    Corpus saved = Corpus.of(List.of(read(CLEAN), read(text)));

    assertThat(saved.features()).containsExactlyInAnyOrder(SMS, NET, "column:size");
    assertThat(saved.members()).hasSize(4);
    assertThat(saved.withoutDuplicates().members()).hasSize(2);
    assertThat(Corpus.of(List.of(read(text))).features()).isEqualTo(saved.features());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1234567.5",
        "1234567,5",
        "1,234,567.5",
        "1.234.567,5",
        "1 234 567,5",
        "1'234'567.5",
        "1.2345675E6"
      })
  void aNumberMayHaveAnyUnambiguousSpelling(String cell) {
    assertThat(Numbers.parse(cell)).hasValue(1234567.5);
  }

  @Test
  void aPackedTableIsReadAsItIs() throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.csv.gz")))) {
      out.write(CLEAN.getBytes(UTF_8));
    }
    try (ZipOutputStream out =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("a.zip")))) {
      out.putNextEntry(new ZipEntry("a.csv"));
      out.write(CLEAN.getBytes(UTF_8));
    }

    assertThat(content(read(folder.resolve("a.csv.gz"))))
        .isEqualTo(content(read(CLEAN)))
        .isEqualTo(content(read(folder.resolve("a.zip"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Permission :: SET_ALARM | permission:com.android.alarm.permission.SET_ALARM",
        "Permission :: C2D_MESSAGE | column:permission :: c2d_message",
        "permission :: send_sms | column:permission :: send_sms",
        "Intent :: BOOT_COMPLETED | action:android.intent.action.BOOT_COMPLETED",
        "android.intent.action.BOOT_COMPLETED | action:android.intent.action.BOOT_COMPLETED",
        "API Call :: Landroid/os/Parcel.init() | api:android.os.Parcel.<init>",
        "Landroid/os/Parcel;->readInt()I | api:android.os.Parcel.readInt",
        "Landroid.os.Parcel.readInt | api:android.os.Parcel.readInt",
        "Landroid/support/A;->b()V | column:landroid/support/a;->b()v",
        "permission:com.example.OWN | permission:com.example.OWN",
        "transact | column:transact"
      })
  void aHeaderMapsOnlyToWhatTheExtractorCanGive(String header, String feature) {
    assertThat(new ColumnNames(PLATFORM).features(List.of(header, "INTERNET")))
        .containsExactly(feature, NET);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,b\\n1,2 | label column",
        "a,class,label\\n1,1,0 | [class, label] could be the label",
        "a,class\\n1,S\\n1,adware | line 3 has the label \"adware\"",
        "a,b,class\\n1,1,S\\n1,B | line 3 has 2 cells",
        "a,class\\n1,S\\n2,S\\n\"1,234\",B | line 4 has \"1,234\" in the column a",
        "dex:classes,class\\n1,S | dex:classes cannot be read from a table",
        "a,class | no labelled row"
      })
  void anAmbiguousOrBrokenTableNamesTheCause(String text, String cause) {
    assertThatThrownBy(() -> read(text.replace("\\n", "\n")))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(cause)
        .hasMessageContaining(".csv");
  }

  @Test
  void onlyWhatEverySourceObservesCounts() throws IOException {
    assertThat(
            Corpus.of(List.of(read(CLEAN), read("SEND_SMS,SET_ALARM,class\n0,1,B\n"))).features())
        .containsExactly(SMS);
  }
}
