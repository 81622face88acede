package amd.api.stage;

/** The score of the stage that serves one role. */
public record Contribution(String role, ModelInfo model, Assessment.Scored scored) {
  /** Whether the score rests on a recording. */
  public boolean isOfRecording() {
    return role.equals(Stage.DYNAMIC)
        || scored.detail(Detail.Timeline.class).isPresent()
        || scored.detail(Detail.Heard.class).isPresent();
  }
}
