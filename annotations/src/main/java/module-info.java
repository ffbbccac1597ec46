/** The declarations that Spanmint's processor turns into tracing. */
module dev.spanmint.annotations {
  requires static org.jspecify;

  exports dev.spanmint.annotations;
}
