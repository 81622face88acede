/**
 * Making and measuring models. A host calls the {@link amd.api.train.Laboratory}, which reads,
 * splits and weights the data, has each {@link amd.api.train.Trainer} service fit a model, and
 * calibrates what they return.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.api.train;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
