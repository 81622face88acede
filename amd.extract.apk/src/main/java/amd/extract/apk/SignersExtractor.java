package amd.extract.apk;

import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Signers;
import com.android.apksig.ApkVerifier;
import com.android.apksig.apk.ApkFormatException;
import com.android.apksig.util.DataSources;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Verifies an APK's signature with apksig, the library behind Android's {@code apksigner}. */
@Component(service = Extractor.class)
public final class SignersExtractor extends AppExtractor<Signers> {
  private static final int ANDROID_9 = 28;
  private static final Signers UNVERIFIED = new Signers(false, List.of());

  public SignersExtractor() {
    super(Signers.class);
  }

  @Override
  protected Optional<Signers> read(AppFile app, Consumer<Problem> problems) throws IOException {
    return app.archive().isPresent() ? Optional.of(verify(app)) : Optional.empty();
  }

  private static Signers verify(AppFile app) throws IOException {
    try {
      ApkVerifier.Result result =
          new ApkVerifier.Builder(DataSources.asDataSource(app.channel()))
              .setMinCheckedPlatformVersion(ANDROID_9)
              .build()
              .verify();
      if (!result.isVerified()) {
        return UNVERIFIED;
      }
      Set<String> hashes = new TreeSet<>();
      for (X509Certificate certificate : result.getSignerCertificates()) {
        hashes.add(
            HexFormat.of().formatHex(ChecksumExtractor.sha256().digest(certificate.getEncoded())));
      }
      return new Signers(true, List.copyOf(hashes));
    } catch (ApkFormatException | GeneralSecurityException | IllegalArgumentException e) {
      // apksig refuses some archives that we read. Their signature is then one that does not hold.
      return UNVERIFIED;
    }
  }
}
