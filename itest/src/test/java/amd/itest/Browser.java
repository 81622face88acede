package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, as an analyst uses it. Each step waits for the page. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments(
        "--headless",
        "--window-size=1360,900",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // As root, it does not start with one.
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  private static File onPath(String program) {
    Optional<File> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> new File(folder, program))
            .filter(File::canExecute)
            .findFirst();
    assumeTrue(found.isPresent(), program + " is not on the PATH");
    return found.get();
  }

  void open(String address) {
    driver.get(address);
  }

  void type(String selector, String text) throws InterruptedException {
    eventually(() -> driver.findElement(By.cssSelector(selector)).sendKeys(text));
  }

  /** Clicks the link or the button with a text. One in a dialog comes first. */
  void click(String text) throws InterruptedException {
    eventually(
        () -> {
          List<WebElement> found =
              driver.findElements(
                  By.xpath(
                      "//*[self::a or self::button][. = '"
                          + text
                          + "' or strong = '"
                          + text
                          + "']"));
          assertThat(found).as(text).isNotEmpty();
          found.get(found.size() - 1).click();
        });
  }

  void sees(String selector, String... texts) throws InterruptedException {
    eventually(
        () -> assertThat(driver.findElement(By.cssSelector(selector)).getText()).contains(texts));
  }

  void counts(String selector, int elements) throws InterruptedException {
    eventually(() -> assertThat(driver.findElements(By.cssSelector(selector))).hasSize(elements));
  }

  Object run(String script) {
    return driver.executeScript(script);
  }

  /**
   * What the console has said since the last time: errors of scripts, and what the page was not let
   * load.
   */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  private static void eventually(Runnable step) throws InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      try {
        step.run();
        return;
      } catch (WebDriverException | AssertionError notYet) {
        if (Instant.now().isAfter(deadline)) {
          throw notYet;
        }
        Thread.sleep(50);
      }
    }
  }

  @Override
  public void close() {
    driver.quit();
  }
}
