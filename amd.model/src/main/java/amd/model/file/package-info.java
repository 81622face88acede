/**
 * The model file: one container for every kind of model, with a format version and a checksum. It
 * holds numbers and text only.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.model.file;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
