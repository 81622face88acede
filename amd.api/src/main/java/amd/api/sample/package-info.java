/**
 * What gets judged. A {@link amd.api.sample.Sample} is one app or its stored facts, and hands out
 * typed facets such as {@link amd.api.sample.Manifest}. {@link amd.api.sample.Extractor} services
 * make each facet on first use. An empty {@code Optional} always means "not observed", never
 * "absent from the app".
 */
@Export
@Version("1.0.0")
@NullMarked
package amd.api.sample;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
