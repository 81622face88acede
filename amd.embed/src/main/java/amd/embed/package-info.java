/** AMD inside a program that knows nothing of OSGi. Start at {@link amd.embed.Amd}. */
@NullMarked
package amd.embed;

import org.jspecify.annotations.NullMarked;
