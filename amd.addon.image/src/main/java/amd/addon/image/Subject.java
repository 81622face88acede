package amd.addon.image;

/** What a picture shows. A model judges only what it was trained on. */
enum Subject {
  DEX("an app's code"),
  PE("Windows programs"),
  /** It does not say what it was made from. */
  PNG("ready pictures");

  private final String description;

  Subject(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }
}
