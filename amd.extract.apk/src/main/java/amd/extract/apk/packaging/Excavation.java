package amd.extract.apk.packaging;

import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.sample.Nested;
import amd.api.sample.Problem;
import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Limit;
import amd.extract.apk.manifest.ManifestExtractor;
import amd.extract.apk.zip.Entry;
import amd.extract.apk.zip.FileBytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Digs through one file for apps and code that are no part of what Android installs from it. */
final class Excavation {
  private static final Manifest NO_MANIFEST = Manifest.of(Optional.empty(), Optional.empty());

  private final Allowance allowance;
  private final Consumer<Problem> problems;
  private final List<Nested.Part> parts = new ArrayList<>();

  /**
   * Where something lies.
   *
   * @param host the manifest of the nearest app around it
   */
  private record Place(String name, int depth, boolean sealed, Manifest host) {
    Place enter(String entry, boolean withinApk) {
      return new Place(
          name.isEmpty() ? entry : name + "!" + entry, depth + 1, sealed || withinApk, host);
    }
  }

  private interface Unpacking {
    FileBytes bytes() throws IOException;
  }

  private Excavation(Allowance allowance, Consumer<Problem> problems) {
    this.allowance = allowance;
    this.problems = problems;
  }

  /** Past a limit it stops, with what it has found by then and a problem. */
  static Nested of(AppFile app, Optional<Manifest> manifest, Consumer<Problem> problems) {
    Excavation excavation = new Excavation(app.allowance(), problems);
    try {
      excavation.dig(app, new Place("", 0, false, manifest.orElse(NO_MANIFEST)));
    } catch (IOException e) {
      problems.accept(Problem.of(e));
    }
    return new Nested(excavation.parts);
  }

  private void dig(AppFile app, Place place) throws IOException {
    for (Module module : app.modules()) {
      for (Entry entry : module.suspects(ignored -> {})) {
        // Only what stands in an APK of the whole is under its signature.
        look(
            place.enter(module.path(entry.name()), place.depth() == 0 && module.isApk()),
            () -> module.archive().unpack(entry));
      }
    }
    for (Map.Entry<String, FileBytes> file : app.loose().files().entrySet()) {
      look(place.enter(file.getKey(), false), file::getValue);
    }
  }

  /** An archive of data is let go at once, since a game may have thousands. */
  private void look(Place place, Unpacking unpacking) throws IOException {
    int mark = allowance.mark();
    int found = parts.size();
    try {
      allowance
          .limits()
          .require(Limit.NESTING, place.depth(), "the depth of " + place.name() + " is");
      FileBytes bytes = unpacking.bytes();
      AppFile inner = AppFile.of(bytes, allowance);
      if (inner.isAppOrCode()) {
        add(place, bytes, inner);
      } else {
        inner.loose().problems().forEach(problem -> problems.accept(problem.in(place.name())));
      }
      Manifest host =
          inner.isApp()
              ? ManifestExtractor.of(inner, ignored -> {}).orElse(NO_MANIFEST)
              : place.host();
      dig(inner, new Place(place.name(), place.depth(), place.sealed(), host));
    } catch (IOException e) {
      note(place, e);
    }
    if (parts.size() == found) {
      allowance.releaseTo(mark);
    }
  }

  private void add(Place place, FileBytes bytes, AppFile inner) throws IOException {
    allowance.count(Limit.PARTS, 1, Container.TOO_MANY);
    Input input =
        new Input(
            place.name(),
            Input.Kind.APP,
            Optional.of(bytes.asFile(allowance, place.name())),
            Map.of(Nested.class, Nested.NONE),
            List.of());
    parts.add(
        new Nested.Part(
            inner.isApp() ? input : input.with(Manifest.class, place.host()), place.sealed()));
  }

  /**
   * An app may give its own data any name. But an archive that cannot be read may be an app,
   * whatever its name.
   */
  private void note(Place place, IOException failure) throws IOException {
    Problem problem = Problem.of(failure);
    if (problem.code().equals(Problem.LIMIT)) {
      throw failure;
    }
    if (!problem.code().equals(Problem.NOT_AN_APP)) {
      problems.accept(problem.in(place.name()));
    }
  }
}
