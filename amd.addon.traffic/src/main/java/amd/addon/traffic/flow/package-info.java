/** From a capture's segments to the text of its flows, and to the texture of their bytes. */
@NullMarked
package amd.addon.traffic.flow;

import org.jspecify.annotations.NullMarked;
