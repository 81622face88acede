/**
 * Windows programs as inputs. Each add-on that judges them carries its own copy of this package.
 */
@NullMarked
package amd.addon.pe;

import org.jspecify.annotations.NullMarked;
