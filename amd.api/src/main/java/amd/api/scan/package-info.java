/**
 * What a host calls. A {@link amd.api.scan.Detector} takes a request and returns an immutable
 * {@link amd.api.scan.Report} with a verdict and its reasons.
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.api.scan;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
