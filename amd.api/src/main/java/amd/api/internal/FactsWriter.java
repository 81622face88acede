package amd.api.internal;

import amd.api.sample.Inspection;
import org.osgi.annotation.versioning.ProviderType;

/** Stores what is known of an app, so that it can be judged elsewhere. It is thread-safe. */
@ProviderType
public interface FactsWriter {
  /** Extracts every built-in facet, and returns them as one line of JSON with no line break. */
  String toJson(Inspection sample);
}
