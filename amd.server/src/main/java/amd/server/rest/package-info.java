/**
 * The operations of the OpenAPI document, by subject. Each turns a call into a request to a part of
 * the server.
 */
@NullMarked
package amd.server.rest;

import org.jspecify.annotations.NullMarked;
