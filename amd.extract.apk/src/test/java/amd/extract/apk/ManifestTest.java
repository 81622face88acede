package amd.extract.apk;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.AppComponent;
import amd.api.sample.AppComponent.Kind;
import amd.api.sample.Manifest;
import amd.api.sample.SdkLevel;
import amd.tools.fixture.App;
import amd.tools.fixture.Zip;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestTest {
  private static Manifest read(App app) throws IOException {
    return Opened.read(app.toZip(), Manifest.class);
  }

  @Test
  void itHasWhatTheAppDeclares() throws IOException {
    Manifest manifest =
        read(
            new App("com.example.größe")
                .permissions("INTERNET", "INTERNET")
                .declare("uses-permission-sdk-23", "android.permission.CAMERA")
                .declare("permission", "com.example.OWN")
                .launcher(".Main")
                .component("receiver", "Boot", "android.intent.action.BOOT_COMPLETED"));

    assertThat(manifest.packageName()).hasValue("com.example.größe");
    assertThat(manifest.versionCode()).hasValue(1);
    assertThat(manifest.minSdk()).hasValue(SdkLevel.parse("21"));
    assertThat(manifest.targetSdk()).hasValue(SdkLevel.parse("34"));
    assertThat(manifest.permissions())
        .hasValue(Set.of("android.permission.INTERNET", "android.permission.CAMERA"));
    assertThat(manifest.actions())
        .hasValue(Set.of("android.intent.action.MAIN", "android.intent.action.BOOT_COMPLETED"));
    assertThat(manifest.categories()).hasValue(Set.of("android.intent.category.LAUNCHER"));
    assertThat(manifest.componentCounts())
        .containsEntry(Kind.ACTIVITY, 1)
        .containsEntry(Kind.RECEIVER, 1)
        .containsEntry(Kind.SERVICE, 0);
  }

  @Test
  void aComponentIsExportedAsDeclaredOrElseIfItHasAFilter() throws IOException {
    Manifest manifest =
        read(
            new App("a.b")
                .component("service", ".Plain")
                .component("service", "Filtered", "x.GO")
                .component("service", "c.d.Closed", "x.GO")
                .exported(false)
                .component("service", ".Open")
                .exported(true)
                .guardedBy("x.KEY"));

    assertThat(manifest.components().orElseThrow())
        .containsExactly(
            new AppComponent(Kind.SERVICE, "a.b.Plain", false, Optional.empty()),
            new AppComponent(Kind.SERVICE, "a.b.Filtered", true, Optional.empty()),
            new AppComponent(Kind.SERVICE, "c.d.Closed", false, Optional.empty()),
            new AppComponent(Kind.SERVICE, "a.b.Open", true, Optional.of("x.KEY")));
  }

  @ParameterizedTest
  @CsvSource({"16, true", "17, false"})
  void aProviderIsExportedByDefaultOnlyForOldTargets(int targetSdk, boolean exported)
      throws IOException {
    Manifest manifest = read(new App("a.b").targetSdk(targetSdk).component("provider", ".Data"));

    assertThat(manifest.components().orElseThrow())
        .extracting(AppComponent::exported)
        .containsExactly(exported);
  }

  @Test
  void aReferenceIsLookedUpInTheResourceTable() throws IOException {
    assertThat(read(new App("a.b").versionCodeAsResource(42)).versionCode()).hasValue(42);
  }

  @Test
  void aStringTooLongForAShortLengthIsReadWhole() throws IOException {
    String name = "é".repeat(300);

    assertThat(read(new App("a.b").declare("uses-permission", name)).permissions())
        .hasValue(Set.of(name));
  }

  @Test
  void threadsDoNotGarbleEachOther() throws Exception {
    App app = new App("a.b");
    IntStream.range(0, 300).forEach(i -> app.permissions("NUMBER_" + i));
    Zip zip = app.toZip();
    Manifest alone = Opened.read(zip, Manifest.class);
    ExecutorService pool = Executors.newFixedThreadPool(4);
    try {
      Callable<Manifest> read = () -> Opened.read(zip, Manifest.class);
      for (Future<Manifest> manifest : pool.invokeAll(Collections.nCopies(200, read))) {
        assertThat(manifest.get()).isEqualTo(alone);
      }
    } finally {
      pool.shutdown();
    }
  }
}
