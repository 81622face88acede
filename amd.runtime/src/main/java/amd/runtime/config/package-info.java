/** Feeds a configuration file to Configuration Admin. */
@NullMarked
package amd.runtime.config;

import org.jspecify.annotations.NullMarked;
