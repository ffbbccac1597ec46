package dev.spanmint.internal.content;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScrubberTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET s3://AKIA:k3y/k3y@bucket/a failed | GET s3://bucket/... failed
          via socks5://ann:k3y@proxy:1080, twice | via socks5://proxy:1080, twice
          HTTPS://ann:k3y@API.EXAMPLE/k3y failed | HTTPS://API.EXAMPLE/... failed
          postgres://ann:k3y k3y@db:5432/a is down | postgres://db:5432/... is down
          postgres://ann:k3y@k3y@db is down | postgres://db is down
          redis://:k3y#k3y?k3y@cache is down | redis://cache is down
          https://ann:k3y%40k3y%2F@api.example is down | https://api.example is down
          mongodb+srv://ann:k3y@a.example:1,b.example:2/?x=k3y down | mongodb+srv://a.example:1,b.example:2/... down
          (http://ann:k3y@[fe80::1%25eth0]:80/k3y) or http://[::1]. | (http://[fe80::1%25eth0]:80/...) or http://[::1].
          https://api.example:8443/a?to=k3y@k3y&key=k3y failed | https://api.example:8443/... failed
          Bad https://api.example/a b?q=c d&sig=k3y at 9 | Bad https://api.example/... at 9
          {"url":"https:\\/\\/ann:k3y@api.example\\/k3y","code":7} | {"url":"https:\\/\\/api.example/...","code":7}
          https://proxy.example/?to=ftp://ann:k3y k3y@db failed | https://proxy.example/... failed
          a://ann:k3y@one and b://bob:k3y@two failed | a://one and b://two failed
          No file https:/api.example/k3y here | No file https:/api.example/... here
          jdbc:sqlserver://db:1433;password=k3y;encrypt=true failed | jdbc:sqlserver://db:1433/... failed
          jdbc:sqlserver://db; Password={k3y;a=b k3y} | jdbc:sqlserver://db/...
          jdbc:oracle:thin:scott/k3y@//db:1521/a failed | jdbc:oracle:thin:...@db:1521/... failed
          jdbc:h2:mem:shop;PASSWORD=k3y k3y | jdbc:h2:mem:shop/...
          Dial ann:k3y@db:3306/shop failed | Dial ...@db:3306/... failed
          Calling api.example/k3y?key=k3y failed | Calling api.example/... failed
          Bad Account=shop;AccountKey=k3y;Endpoint=https://a.example/ given | Bad Account=shop/... given
          POST /k3y/v1beta/models gave 404 | POST /.../v1beta/models gave 404
          400 (path: /v1/k3y/gateway/v1/messages) | 400 (path: /.../v1/messages)
          # No scheme, or no address.
          Bad Password=k3y k3y;Server=db given | Bad Password=...;Server=db given
          Server=db; Password='k3y;a=k3y' | Server=db; Password=...
          host=db user=app password=k3y | host=db user=app password=...
          jdbc:sqlserver://db; accessToken=k3y failed | jdbc:sqlserver://db; accessToken=... failed
          jdbc:sqlserver://db;password = k3y | jdbc:sqlserver://db/... = ...
          At a.example/cb#access_token=k3y today | At a.example/... today
          Dial scott/k3y@db.example:1521/a failed | Dial ...@db.example:1521/... failed
          Dial //k3y@db/a failed | Dial //db/... failed
          Dial k3y@db:5432 failed | Dial ...@db:5432 failed
          Dial k3y@db failed | Dial ...@db failed
          No hooks.example.com/services/T0/B0/k3y here | No hooks.example.com/... here
          No (api.example:8443/bot1:k3y/send) or 10.0.0.1/k3y | No (api.example:8443/...) or 10.0.0.1/...
          No localhost/k3y, proxy:80/k3y or a.example?k3y | No localhost/..., proxy:80/... or a.example/...
          No /bot123:k3y/send or /v1/a?k3y here | No /... or /... here
          POST /services/T0/B0/k3y gave 404 | POST /services/... gave 404
          GET /v1/files/k3y gave 404 | GET /v1/files/... gave 404
          Unexpected char 0x0a at 3 in x-api-key value: k3y | Unexpected char 0x0a at 3 in x-api-key value: ...
          Sent Authorization: Bearer k3y | Sent Authorization: ...
          Invalid x-api-key: k3y here | Invalid x-api-key: ... here
          Body {"user":"ann","client_secret": "k3y"} | Body {"user":"ann","client_secret": ...
          Unexpected token: comma | Unexpected token: comma
          # The end is unclear, unless the address is enclosed.
          https://a.example/b?q=c k3y gave HTTP 503 after 2s | https://a.example/... ... gave HTTP 503 after 2s
          https://a.example/f(b) and c/KEY failed: java.io.IOException | https://a.example/...) and ... failed: java.io.IOException
          At "https://a.example/k3y": req_01 failed | At "https://a.example/...": req_01 failed
          # The host is unclear.
          Dial db:80/a@k3y failed | Dial ... failed
          https://SG.k3yK/b@api.example failed | https://... failed
          postgres://ann:123/k3y@db failed | postgres://... failed
          postgres://ann:k3y@k3y/k3y@db failed | postgres://... failed
          postgres://ann:k3y@k3y k3y@db failed | postgres://... failed
          https://k3y/k3y@api.example failed | https://... failed
          to https%3A%2F%2Fk3y%40api.example%2Fk3y failed | to https%3A%2F%2F... failed
          Cannot reach postgres://ann:k3y k3 | Cannot reach postgres://...
          """)
  void anAddressInATextKeepsItsSchemeHostAndPort(String text, String scrubbed) {
    assertThat(Scrubber.text(text, true)).isEqualTo(scrubbed);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Connect to http://localhost:8080: refused. Ask ann@example.com",
        "See https://example.com/ or write to ann@example.com.",
        "max_tokens=5, but token == null in /home/ann@work/a.txt",
        "I/O error in HTTP/1.1 on 2026/06/01: application/json, 1.5/2, openai/gpt-4.1",
        "At /src/Main.java:12, see ./a.b/c.txt or com.acme.Shop#pay",
        "The scheme https:// is required",
        "http://db:80 is down\nsays Pool@1a2b",
        "No file /opt/app/v2/a.txt at 12:30; status=500 (a=1, b=2). Why? Unknown",
        "{\"email\":\"ann@example.com\",\"time\":\"12:30\"}"
      })
  void ordinaryTextStays(String text) {
    assertThat(Scrubber.text(text, true)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "at postgres://ann:1234, at postgres://...",
    "at postgres://ann:k3y@k3y, at postgres://...",
    "at https://k3y.k3y, at https://...",
    "at ann:k3y, at ...",
    "path: /k3y, path: /...",
    "https://api.example/k3y fai, https://api.example/... fai"
  })
  void aTextThatWasCutMayEndInsideASecret(String start, String scrubbed) {
    assertThat(Scrubber.text(start, false)).isEqualTo(scrubbed);
  }

  @Test
  void aPasswordMayHoldALineBreak() {
    assertThat(Scrubber.text("at https://ann:k3y\nk3y@api.example\nnext", true))
        .isEqualTo("at https://api.example\nnext");
    assertThat(Scrubber.text("at https://ann:k3y\n@api.example/k3y\nnext", true))
        .isEqualTo("at https://api.example/...\nnext");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://ann:k3y@api.example:8443/a/b.png?k3y#k3y | https://api.example:8443/a/b.png
          https://api.example/@ann/a;jsessionid=k3y/b | https://api.example/@ann/a
          s3://AKIA:k3y/k3y@bucket/year=2026/a | s3://bucket/year=2026/a
          //ann:k3y@api.example/a | //api.example/a
          images/a@2x.png?k3y | images/a@2x.png
          file:/home/ann@work/a.txt | file:/home/ann@work/a.txt
          file://C:/a b.txt | file://C:/a b.txt
          notes://to do/{id} | notes://to do/{id}
          urn:isbn:0451450523 | urn:isbn:0451450523
          mailto:k3y@example.com?body=k3y | mailto:...@example.com
          jar:https://ann:k3y@repo.example/a.jar!/b | jar:https://repo.example/a.jar!/b
          jdbc:oracle:thin:scott/k3y@db:1521/shop | jdbc:oracle:thin:...@db:1521/shop
          jdbc:sqlserver://db:1433;password=k3y | jdbc:sqlserver://db:1433
          jdbc:db2://db:50000/shop:password=k3y; | jdbc:db2://db:50000/...
          https://proxy.example/https://ann:k3y@db/a | https://proxy.example/...
          https://ann:k3y@k3y/k3y@db | https://...
          https://k3y&#64;api.example/a | https://...
          https://k3y%40api.example/a | https://...
          DATA:text/plain,k3y | data:
          """)
  void aUriKeepsItsPathToo(String uri, String scrubbed) {
    assertThat(UriScrubber.uri(uri)).isEqualTo(scrubbed);
  }

  @Test
  void aUriIsNotTrustedWhereItWasNotReadToItsEnd() {
    String digits = "https://ann:123/" + "k3y".repeat(10_000) + "@api.example";
    String json = "[{\"type\":\"uri\",\"uri\":\"https://ann:" + "k3y".repeat(1_000) + "@db\"}]";

    assertThat(UriScrubber.uri(digits)).isEqualTo("https://...");
    assertThat(Fixtures.encoder(200).json("gen_ai.system_instructions", json).text())
        .contains("https://")
        .doesNotContain("k3y");
  }
}
