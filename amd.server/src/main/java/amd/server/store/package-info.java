/** SQLite: connections, transactions and migrations. Each subject keeps its own queries. */
@NullMarked
package amd.server.store;

import org.jspecify.annotations.NullMarked;
