package amd.api.sample;

import java.util.Arrays;
import java.util.Optional;

/**
 * An entry point of an app.
 *
 * @param name its full class name
 * @param exported whether other apps can reach it, as declared or by Android's default
 * @param permission what a caller must hold, if the component names one
 */
public record AppComponent(Kind kind, String name, boolean exported, Optional<String> permission) {

  /** The elements that stand directly under {@code <application>}. */
  public enum Kind {
    ACTIVITY("activity", "activities"),
    ACTIVITY_ALIAS("activity-alias", "activityAliases"),
    SERVICE("service", "services"),
    RECEIVER("receiver", "receivers"),
    PROVIDER("provider", "providers");

    private final String tag;
    private final String plural;

    Kind(String tag, String plural) {
      this.tag = tag;
      this.plural = plural;
    }

    /** The kind that a manifest element declares. */
    public static Optional<Kind> ofTag(String tag) {
      return Arrays.stream(values()).filter(kind -> kind.tag.equals(tag)).findFirst();
    }

    /** The element's name in a manifest. */
    public String tag() {
      return tag;
    }

    /** The name of its count, in facts and in features. */
    public String plural() {
      return plural;
    }
  }
}
