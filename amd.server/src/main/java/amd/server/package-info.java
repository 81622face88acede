/** The service: its settings, its home, and how its parts start and stop together. */
@NullMarked
package amd.server;

import org.jspecify.annotations.NullMarked;
