package amd.api.internal.lab;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Where training writes.
 *
 * @param overwrite whether models that are already in the folder may be replaced
 * @param splits a folder for the training, validation and test rows, as tables
 */
public record Destination(Path models, boolean overwrite, Optional<Path> splits) {}
