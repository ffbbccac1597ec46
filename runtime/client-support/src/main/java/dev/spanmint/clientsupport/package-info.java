/**
 * What the adapters for Anthropic's and OpenAI's clients share, since one generator wrote both
 * clients. It serves only Spanmint's own adapters, and may change in any release.
 */
@NullMarked
package dev.spanmint.clientsupport;

import org.jspecify.annotations.NullMarked;
