package amd.launch;

import java.io.IOException;
import java.io.StringReader;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Uses parts of the JDK once, on another core, that are slow the first time and that the start will
 * need. Meanwhile the main thread starts the framework.
 */
final class Rehearsal implements Runnable {

  private Rehearsal() {}

  static void start() {
    Thread thread = new Thread(new Rehearsal(), "amd-rehearsal");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    try {
      DecimalFormatSymbols.getInstance(Locale.US);
      SAXParserFactory.newInstance()
          .newSAXParser()
          .parse(new InputSource(new StringReader("<a b=\"c\"/>")), new DefaultHandler());
      MessageDigest.getInstance("SHA-256").digest();

    } catch (IOException
        | ParserConfigurationException
        | SAXException
        | NoSuchAlgorithmException e) {
      // Whoever needs that part will meet the same failure, and report it.
    }
  }
}
