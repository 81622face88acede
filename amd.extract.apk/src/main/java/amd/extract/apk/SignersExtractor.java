package amd.extract.apk;

import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Signers;
import amd.extract.apk.packaging.AppFile;
import amd.extract.apk.packaging.Module;
import amd.extract.apk.zip.FileBytes;
import com.android.apksig.ApkVerifier;
import com.android.apksig.apk.ApkFormatException;
import com.android.apksig.util.DataSources;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/**
 * Verifies an app's signature with apksig, the library behind Android's {@code apksigner}. All its
 * splits need the same.
 */
@Component(service = Extractor.class)
public final class SignersExtractor extends AppExtractor<Signers> {
  private static final int ANDROID_9 = 28;
  private static final Signers UNVERIFIED = new Signers(false, List.of());

  public SignersExtractor() {
    super(Signers.class);
  }

  @Override
  protected Optional<Signers> read(AppFile app, Consumer<Problem> problems) throws IOException {
    Set<Signers> all = new HashSet<>();
    for (Module apk : app.modules().stream().filter(Module::isApk).toList()) {
      all.add(verify(apk));
    }
    return all.size() > 1 ? Optional.of(UNVERIFIED) : all.stream().findFirst();
  }

  static Signers verify(Module apk) throws IOException {
    FileBytes file = apk.archive().bytes();
    try {
      // apksig reads the manifest too, and knows no limit.
      apk.manifest();
    } catch (IOException reportedWithTheManifest) {
      return UNVERIFIED;
    }
    try {
      ApkVerifier.Result result =
          new ApkVerifier.Builder(
                  DataSources.asDataSource(file.channel(), file.start(), file.size()))
              .setMinCheckedPlatformVersion(ANDROID_9)
              .build()
              .verify();
      if (!result.isVerified()) {
        return UNVERIFIED;
      }
      Set<String> hashes = new TreeSet<>();
      for (X509Certificate certificate : result.getSignerCertificates()) {
        hashes.add(
            HexFormat.of().formatHex(FileBytes.newDigest().digest(certificate.getEncoded())));
      }
      return new Signers(true, List.copyOf(hashes));
    } catch (ApkFormatException | GeneralSecurityException | RuntimeException e) {
      // apksig refuses some archives that we read. Their signature is then one that does not hold.
      return UNVERIFIED;
    }
  }
}
