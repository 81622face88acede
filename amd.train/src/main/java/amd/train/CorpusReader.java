package amd.train;

import amd.api.internal.lab.Recipe;
import amd.api.train.Base;
import amd.model.feature.FeatureGroup;
import amd.model.file.ModelsOutput;
import amd.train.data.Corpus;
import amd.train.data.Intake;
import amd.train.data.Source;
import amd.train.data.SourceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the data that a recipe names, and refuses a recipe that cannot work. */
record CorpusReader(SourceReader sources, Set<Class<?>> facets) {

  /** Every row, as a models folder is tested on them. */
  Corpus read(Recipe recipe, Consumer<String> progress) throws IOException {
    requireSoundPaths(recipe);
    Set<FeatureGroup> groups = groups(recipe.groups());
    Intake intake = new Intake(recipe.kept(), recipe.categories(), recipe.roles(), facets);
    List<Source> read = new ArrayList<>();
    for (Path path : recipe.data()) {
      read.add(sources.read(path, intake, progress).limitedTo(groups));
    }
    Corpus corpus = Corpus.of(read);
    if (!recipe.categories().benign().isEmpty()
        && corpus.members().stream().allMatch(Corpus.Member::malware)) {
      throw new IllegalArgumentException("no row has a category that --benign names");
    }
    return recipe.equalRows() == Recipe.EqualRows.DROP ? corpus.withoutDuplicates() : corpus;
  }

  /** The rows that may be learnt from. */
  Corpus readForTraining(Recipe recipe, Consumer<String> progress) throws IOException {
    Optional<Path> base = recipe.base().flatMap(Base::folder);
    if (base.isPresent()
        && (!Files.isDirectory(base.get()) || ModelsOutput.models(base.get()).isEmpty())) {
      throw new IOException("cannot fine-tune " + base.get() + ": it is not a models folder");
    }
    Corpus corpus = read(recipe, progress).forTraining();
    if (corpus.features().isEmpty() && !corpus.hasMoreThanFeatures()) {
      throw new IllegalArgumentException(
          (corpus.sourceNames().size() > 1
                  ? "the sources have no feature in common"
                  : "the data has no feature")
              + (recipe.groups().isEmpty() ? "" : " in the groups of --features")
              + corpus.notes().stream().map(note -> "; " + note).collect(Collectors.joining()));
    }
    for (String column : recipe.kept()) {
      if (!corpus
          .features()
          .contains(FeatureGroup.COLUMN.qualify(column.strip().toLowerCase(Locale.ROOT)))) {
        throw new IllegalArgumentException(
            "--keep "
                + column
                + " names no plain column of numbers that every source has and --features allows");
      }
    }
    return recipe.base().isEmpty()
        ? corpus
        : corpus.noting(
            "these figures are too high if the models in --from were trained on any of these rows");
  }

  static Path canonical(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private static Set<FeatureGroup> groups(Set<String> names) {
    Set<FeatureGroup> groups = EnumSet.noneOf(FeatureGroup.class);
    for (String name : names) {
      groups.add(
          FeatureGroup.of(name.strip().toLowerCase(Locale.ROOT) + ":")
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "there is no group of features "
                              + name
                              + "; there are "
                              + Stream.of(FeatureGroup.values())
                                  .map(FeatureGroup::key)
                                  .collect(Collectors.joining(", ")))));
    }
    return groups.isEmpty() ? EnumSet.allOf(FeatureGroup.class) : groups;
  }

  private static void requireSoundPaths(Recipe recipe) {
    Set<Path> data = new HashSet<>();
    for (Path path : recipe.data()) {
      if (!data.add(canonical(path))) {
        throw new IllegalArgumentException("--data names " + path + " twice");
      }
    }
    for (Path path : recipe.aim().noisy()) {
      if (!data.contains(canonical(path))) {
        throw new IllegalArgumentException("--noisy " + path + " is not one of the --data paths");
      }
    }
  }
}
