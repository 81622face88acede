package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import amd.itest.Client.Part;
import amd.tools.fixture.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The dashboard, in a real browser. */
@Timeout(180)
class DashboardTest {
  @TempDir static Path folder;
  private static Browser browser;
  private static Served server;

  @BeforeAll
  static void start() throws IOException {
    browser = new Browser();
    server = Served.start(folder, "server.samplePercent=0");
  }

  @AfterAll
  static void stop() {
    Optional.ofNullable(browser).ifPresent(Browser::close);
    Optional.ofNullable(server).ifPresent(Served::close);
  }

  @AfterEach
  void signOut() {
    browser.run("sessionStorage.clear()");
    assertThat(browser.complaints()).isEmpty();
  }

  private static void signIn(Client client) throws InterruptedException {
    browser.open(server.address());
    browser.type("input[name=token]", client.token() + "\n");
  }

  @Test
  void anAnalystUploadsAnAppReadsItsExplanationAndLabelsIt() throws Exception {
    Path trace = Files.writeString(folder.resolve("run.strace"), Logs.harmless(20));
    signIn(server.as("first-analyst", "analyst"));

    browser.type("input[type=file]", Checkout.LOOKALIKE + "\n" + trace);

    browser.sees(".verdict", "com.example.lookalike", "run.strace");
    browser.sees(".path", "screen", "static", "dynamic", "fusion");
    browser.sees(".bars", "may send text messages (SEND_SMS)");
    browser.sees("main", "Each branch's share", "Behaviour over time", "Hidden states");
    browser.counts(".chart:has(canvas)", 2);
    browser.type(".label input", "asks for SMS");
    browser.click("Malware");
    browser.sees(".label", "malware", "by first-analyst", "asks for SMS", "facts are kept");
    browser.click("History");
    browser.type("input[name=q]", "sms-trojan\n");
    browser.sees("tbody", "sms-trojan-lookalike.apk", "malware");
    browser.click("Drift");
    browser.sees("h1", "Drift");
    assertThat(server.admin().get("/v1/training-data").text())
        .contains("\"label\":\"malware\"", "com.example.lookalike");
  }

  @Test
  void aHostileAppInTheReviewQueueStaysTextAndIsExplainedOnRequest() throws Exception {
    String markup = "<img src=x onerror=alert(1)>";
    Path app =
        new App(markup + "\u202e")
            .permissions("SEND_SMS", "READ_PHONE_STATE")
            .writeTo(folder.resolve("hostile.apk"));
    server.admin().send("PUT", "/v1/policy", "review 0.2\nmonitor 0.2").ok();
    server
        .admin()
        .scan("", new Part("file", markup, Files.readAllBytes(app)), Part.trace(markup, markup));
    signIn(server.as("second-analyst", "analyst"));

    browser.click("Review");
    browser.sees("h1", "Review");
    browser.click(markup);
    browser.click("Scan again and explain");

    browser.sees(".bars", "SEND_SMS");
    browser.sees(".verdict", markup + "\\u202e");
    browser.sees(".notice", "the recording " + markup);
    browser.counts("main img", 0);
    browser.click("Benign");
    browser.sees("main", "Nothing waits for review");
  }

  @Test
  void anAddOnsPictureAndFamilyAreOnTheReportPage(@TempDir Path other) throws Exception {
    Addons.train();
    Path plugins = Files.createDirectories(other.resolve("home/plugins/image"));
    for (Path file :
        List.of(
            Checkout.jar("amd.addon.image"),
            Checkout.jar("amd.lib.ort"),
            Addons.MODELS.resolve("image.image.model"))) {
      Files.copy(file, plugins.resolve(file.getFileName()));
    }
    try (Served pictured = Served.start(other)) {
      pictured.admin().send("PUT", "/v1/policy", "monitor 0.01").ok();
      String id = pictured.admin().scan("", Part.file(Addons.SPY)).path("id").asText();
      browser.open(pictured.address() + "/#/scans/" + id);
      browser.type("input[name=token]", Served.ADMIN + "\n");

      browser.sees(".verdict", "Spyware, with a probability of");
      browser.sees("main", "Its bytes as a picture");
      assertThat(
              (Long)
                  browser.run(
                      "return new Set(document.querySelector('canvas.bytes').getContext('2d').getImageData(0, 0, 16, 16).data).size"))
          .isGreaterThan(10);
    }
  }

  @Test
  void anAdministratorPromotesAndRollsBackACandidate() throws Exception {
    server.stages(List.of(), "shadow", Checkout.ROOT.resolve("models"));
    Supplier<String> state =
        () -> server.admin().get("/v1/stages").ok().at("/deployments/0/state").asText();
    signIn(server.admin());
    browser.click("Stages");
    browser.sees("main", "on trial", "in shadow", "of 0 scans by both arms");

    server.admin().scan("", Part.file(Checkout.NOTES));
    browser.sees(".stat", "100%", "of 1 scans by both arms");
    browser.click("Promote");
    browser.click("Cancel");
    assertThat(state.get()).isEqualTo("on-trial");
    for (List<String> step :
        List.of(List.of("Promote", "serving"), List.of("Roll back", "rolled back"))) {
      browser.counts("dialog", 0);
      browser.click(step.get(0));
      browser.sees("dialog", step.get(0) + " models?");
      browser.click(step.get(0));
      browser.sees("tbody", step.get(1));
      assertThat(state.get()).isEqualTo(step.get(1).replace(' ', '-'));
    }
    browser.click("Audit");
    browser.sees("tbody", "rolled back: it was asked for");
  }

  @Test
  void aWrongTokenIsToldSoAndATokenThatMayOnlyScanCanDropAFile() throws Exception {
    signIn(new Client(server.address(), "wrong"));
    browser.sees(".notice", "The token is not known");
    assertThat(browser.complaints()).singleElement().asString().contains("401");

    signIn(server.as("suite", "scan"));
    browser.counts(".drop", 1);
    browser.counts("nav a", 1);
    browser.run(
        """
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["not an app"], "broken.apk"));
        document.querySelector(".drop").dispatchEvent(new DragEvent("drop", { dataTransfer }));
        """);

    browser.sees("main", "broken.apk", "The app could not be judged", "not-an-app");
  }
}
