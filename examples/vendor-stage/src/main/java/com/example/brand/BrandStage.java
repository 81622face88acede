package com.example.brand;

import amd.api.sample.Manifest;
import amd.api.sample.Sample;
import amd.api.scan.Configurable;
import amd.api.stage.Assessment;
import amd.api.stage.Detail;
import amd.api.stage.Stage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Flags an app whose package name is a slip of the finger away from a protected one. */
@Component(
    configurationPid = "amd.plugin.brand",
    property = {Stage.ROLE + "=brand", Configurable.SECTION + "=plugin.brand"})
public final class BrandStage implements Stage, Configurable {
  private static final String PACKAGES = "packages";

  /** Gives -1 for names that are more than two edits apart. */
  private static final LevenshteinDistance DISTANCE = new LevenshteinDistance(2);

  private final List<String> protectedNames;

  @Activate
  public BrandStage(Map<String, Object> settings) {
    protectedNames =
        List.of(settings.getOrDefault(PACKAGES, "com.example.bank").toString().split("[,\\s]+"));
  }

  @Override
  public void check(Map<String, String> settings) {
    if (!settings.keySet().stream().allMatch(PACKAGES::equals)) {
      throw new IllegalArgumentException("plugin.brand has one setting, " + PACKAGES);
    }
  }

  @Override
  public Assessment assess(Sample sample) {
    Optional<String> name = sample.facet(Manifest.class).flatMap(Manifest::packageName);
    if (name.isEmpty()) {
      return new Assessment.Abstained("no package name was observed");
    }
    return protectedNames.stream()
        .filter(
            real -> !protectedNames.contains(name.get()) && DISTANCE.apply(real, name.get()) > 0)
        .findFirst()
        .map(
            real ->
                Assessment.Scored.of(
                    0.8, new Detail.Finding("imitation", "its name imitates " + real)))
        .orElse(Assessment.Scored.of(0));
  }
}
