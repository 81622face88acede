package amd.api.stage;

/** The score of the stage that serves one role. */
public record Contribution(String role, ModelInfo model, Assessment.Scored scored) {}
