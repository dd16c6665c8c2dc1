//! What `zeddy dap` does with bytes that no client would send. editors/vscode/test has the rest.

use serde_json::Value;

use crate::Bench;

#[test]
fn each_malformed_message_gets_an_error_and_the_next_is_still_read() {
    let framed = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let malformed = [
        framed("{not json"),
        framed("[1]"),
        framed(r#"{"seq":1,"type":"request"}"#),
        "Content-Length: many\r\n\r\n{}".into(),
        "Content-Length: 99999999999\r\n\r\n".into(),
        "no header\r\n\r\n".into(),
    ];
    let good = framed(r#"{"seq":7,"type":"request","command":"initialize"}"#);
    let input: String = malformed.iter().map(|bad| format!("{bad}{good}")).collect();
    let output = Bench::new("", false).zeddy("dap", &input);
    assert!(output.status == 0);
    let text = output.stdout;
    let bodies = text
        .split("\r\n\r\n")
        .skip(1)
        .map(|it| it.split("Content-Length: ").next().unwrap());
    let successes =
        bodies.map(|body| serde_json::from_str::<Value>(body).unwrap()["success"] == true);
    assert_eq!(
        Vec::from_iter(successes),
        [false, true].repeat(malformed.len())
    );
}
