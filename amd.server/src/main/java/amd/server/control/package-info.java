/**
 * Changes of the models and the policy. Each is audited, and ends the reuse of earlier verdicts.
 */
@NullMarked
package amd.server.control;

import org.jspecify.annotations.NullMarked;
