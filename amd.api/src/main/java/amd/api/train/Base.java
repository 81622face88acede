package amd.api.train;

import java.nio.file.Path;
import java.util.Optional;

/**
 * The models from which fine-tuning sets out.
 *
 * @param folder a models folder; if empty, the default models
 */
public record Base(Optional<Path> folder) {}
