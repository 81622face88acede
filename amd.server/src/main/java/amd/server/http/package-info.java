/**
 * HTTP on Jetty: the socket, routing by the OpenAPI document, forms, answers and the dashboard's
 * files.
 */
@NullMarked
package amd.server.http;

import org.jspecify.annotations.NullMarked;
