package amd.api.rollout;

import java.util.Optional;

/**
 * How a stage did on one rule.
 *
 * @param violation what it did instead, if it broke the rule
 */
public record Conformance(String role, String rule, Optional<String> violation) {}
