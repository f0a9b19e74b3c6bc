//! Where lifelab changes or adds to rhai's own behaviour, so that a failure cannot pass for success.

mod common;

use common::{Folder, run};

#[test]
fn exit_sets_the_status_from_anywhere() {
    let folder = Folder::new();
    folder.write("leaves.rhai", "exit(7);");
    for code in [
        "exit(7)",
        "fn leave() { exit(7) } leave()",
        "try { [1].map(|x| exit(7)) } catch {}",
        "[2, 1].sort(|a, b| exit(7))",
        "eval(\"exit(7)\")",
        "import \"leaves\"",
        "report(\"\").check(\"\", true); exit(7.0)",
    ] {
        let result = folder.run(&["-e", &format!("{code}; print(\"went on\")")]);
        assert_eq!((result.status, &*result.out, &*result.err), (7, "", ""), "{code}");
    }
    assert_eq!(run(folder.command(&[]), "exit(3)").status, 3);
    for code in ["exit(0)", "exit()", "[1].map(|x| exit())"] {
        assert_eq!(folder.eval(&format!("{code}; print(\"went on\")")), "");
    }
    for (value, is_noticed, out) in [
        ("\"bad\"", true, "bad"),
        ("false", true, "false"),
        ("true", false, "true"),
        ("[1]", false, "[1]"),
    ] {
        let result = folder.run(&["-e", &format!("try {{ exit({value}) }} catch {{}} 5")]);
        assert_eq!((result.status, result.out.trim()), (0, out));
        assert_eq!(result.err.contains(value), is_noticed, "{}", result.err);
    }
    folder.run(&["-e", "exit(256)"]).failed(1, "from 0 to 255");
    folder.run(&["-e", "exit(-1)"]).failed(1, "from 0 to 255");
    folder.run(&["-e", "report(\"\").check(\"sums\", false); exit(0)"]).failed(1, "sums");
}

#[test]
fn sorting_takes_any_number_and_is_stable() {
    let folder = Folder::new();
    for (code, sorted) in [
        ("let a = [0.3, 0.1, 0.2]; a.sort(|a, b| a - b); a", "[0.1, 0.2, 0.3]"),
        ("let a = [0.3, 1, 0.2]; a.sort_by(|a, b| b - a); a", "[1, 0.3, 0.2]"),
        ("fn by(a, b) { a - b } let a = [0.2, 0.1]; a.sort(\"by\"); a", "[0.1, 0.2]"),
        ("let a = [0.2, 0.1]; [a.order(|a, b| a - b), a]", "[[0.1, 0.2], [0.2, 0.1]]"),
        ("[21, 10, 20, 11].order_by(|a, b| a / 10 < b / 10)", "[10, 11, 21, 20]"),
        ("[2, 1, 2].order(|a, b| if a < b { -1 } else if a > b { 1 })", "[1, 2, 2]"),
        ("[1.5, 0.0 / 0.0, -2.0, -0.5, 0.0].order()", "[-2.0, -0.5, 0.0, 1.5, NaN]"),
        ("[0.0 / 0.0, 1.5, 2.5].order_desc()", "[2.5, 1.5, NaN]"),
        ("let a = [\"b\", \"c\", \"a\"]; a.sort_desc(); a", "[\"c\", \"b\", \"a\"]"),
        (
            "[['b', 'a'].order(), [true, false].order(), [#{}].order()]",
            "[['a', 'b'], [false, true], [#{}]]",
        ),
        ("let a = [1, 1, 1.0, \"1\", [2], [2], 1]; a.dedup(); a", "[1, \"1\", [2], 1]"),
        ("let a = [1, 2, 3, 4, 5]; a.dedup(|a, b| b - a < 2); a", "[1, 3, 5]"),
    ] {
        assert_eq!(folder.eval(code), sorted, "{code}");
    }
    folder.eval(
        "let n = 100_003; let a = []; let want = [];
        for i in 0..n { a.push(i * 7919 % n); want.push(i) }
        assert_eq(a.order(), want); a.sort_desc(); a.reverse(); assert_eq(a, want);
        a.truncate(500); a.sort(|a, b| (a * 31 + b * 17) % 3 - 1); assert_eq(a.order(), want.extract(0, 500))",
    );
}

#[test]
fn a_fault_in_a_comparing_function_is_an_error_and_changes_nothing() {
    let folder = Folder::new();
    for function in ["sort", "sort_by", "order", "order_by", "dedup"] {
        let call = format!(
            "a.{function}(|a, b| if a == 1 || b == 1 {{ throw \"broken\" }} else {{ true }})"
        );
        folder.run(&["-e", &format!("let a = [4, 3, 2, 1]; {call}")]).failed(1, "error: broken");
        assert_eq!(
            folder.eval(&format!("let a = [4, 3, 2, 1]; try {{ {call} }} catch {{}} a")),
            "[4, 3, 2, 1]"
        );
        folder.run(&["-e", &format!("[2, 1].{function}(|a, b| \"less\")")]).failed(1, "not string");
    }
    folder.run(&["-e", "[2, 1].sort(|a, b| 0.0 / 0.0)"]).failed(1, "NaN");
    folder.run(&["-e", "[2, \"1\"].sort()"]).failed(1, "int and string");
    folder.run(&["-e", "const A = [2, 1]; A.sort()"]).failed(1, "constant");
    assert!(
        folder
            .run(&["-e", "[2, 1].sort(|a, b| { let d = a - b; })"])
            .succeeded()
            .err
            .contains("only ()")
    );
}

#[test]
fn tests_of_items_give_what_rhai_gives_and_a_notice_without_a_bool() {
    let folder = Folder::new();
    let mut calls = vec![];
    for name in ["filter", "some", "all", "find", "index_of", "retain", "drain"] {
        for test in
            ["|x| x > 1", "|x, i| i != 1", "|| this < 9", "|x| if x == 2 { true }", "is_big"]
        {
            calls.push((format!("a.{name}({test})"), 0));
        }
        calls.push((format!("a.{name}(|x| x % 2)"), 1));
    }
    for start in [i64::MIN + 1, -2, 1, 9] {
        calls.push((format!("[a.find(|x| x != 2, {start}), a.index_of(|x| x != 2, {start})]"), 0));
    }
    for name in ["filter", "retain", "drain"] {
        calls.push((format!("[m.{name}(|k| k == \"p\"), m.{name}(|k, v| v > 1)]"), 0));
        calls.push((format!("m.{name}(|k, v| v)"), 1));
    }
    for (call, notices) in calls {
        let code = format!(
            "fn is_big(x) {{ x > 2 }} let a = [1, 2, 3]; let m = #{{p: 1, q: 2}}; `${{[{call}, a, m]}}`"
        );
        let expected: String = rhai::Engine::new().eval(&code).unwrap();
        let result = folder.run(&["-e", &code]).succeeded();
        assert_eq!(result.out.trim(), expected, "{call}");
        assert_eq!(result.err.matches("must give a bool").count(), notices, "{call}");
    }
    assert_eq!(folder.eval("const A = [1, 2]; A.filter(|x| x > 1)"), "[2]");
    folder.run(&["-e", "const A = [1, 2]; A.retain(|x| x > 1)"]).failed(1, "constant");
}

#[test]
fn assert_eq_agrees_with_the_operator() {
    let code = r#"
        let values = [0, 1, 0.0, -0.0, 1.0, 1e-20, 2e-20, 1e-200, 2e-200, 0.3, 0.1 + 0.2, 1.0 + 1e-15,
            1.0 / 0.0, -1.0 / 0.0, 2**53, 2**53 + 1, 2.0**53, "a", 'a', "1", true, ()];
        for a in values { for b in values { for pair in [[a, b], [[a], [b]], [#{x: a}, #{x: b}]] {
            let passes = true;
            try { assert_eq(pair[0], pair[1]) } catch { passes = false }
            if passes != (pair[0] == pair[1]) { print(pair) }
        } } }"#;
    let folder = Folder::new();
    assert_eq!(folder.eval(code), "");
    // In rhai NaN equals zero, which an assertion must not follow.
    folder.run(&["-e", "assert_eq(0.0 / 0.0, 0.0)"]).failed(1, "NaN is not equal to 0.0");
}

#[test]
fn a_failed_assert_eq_on_long_values_says_where() {
    let code = "let a = []; a.pad(5000, #{n: 0}); let b = a; b[4321].n = 1; assert_eq(a, b)";
    let message = Folder::new().run(&["-e", code]).failed(1, "first differ at [4321].n").err;
    assert!(message.len() < 3000, "{message}");
}

#[test]
fn arrays_and_maps_print_as_rhai_prints_them() {
    let value = r#"[1, 2.0, 1e30, "a\n", 'b', (), [], #{}, #{"a b": [#{c: true}]}, 1..3, blob(2)]"#;
    let expected: String = rhai::Engine::new().eval(&format!("`${{{value}}}`")).unwrap();
    assert_eq!(
        Folder::new().eval(&format!("let v = {value}; print(v); `${{v}}`")),
        format!("{expected}\n{expected}")
    );
}

#[test]
fn a_misspelt_field_gets_one_notice_for_each_place() {
    let folder = Folder::new();
    folder.write("lib.rhai", "fn make() { #{width: 1} } fn read(m) { m.heigth }");
    for (code, near, places) in [
        ("for row in soups(#{count: 3}) { assert(`${row.setled_at}` == \"\") }", "settled_at", 1),
        ("soups(#{count: 3}).map(|row| [row.setled_at, row[\"setled_at\"]])", "settled_at", 2),
        ("let m = #{inner: #{alpha: 1}}; m.inner.alpah; m.inner.alpah == 1", "alpha", 2),
        ("soups(#{count: 3}).map(|r| #{perod: r.perod})", "period", 1),
        (
            "let a = []; for r in soups(#{count: 3}) { a.push(#{perod: [r[\"perod\"]]}) }",
            "period",
            1,
        ),
        ("let m = #{}; m.perod = soups(#{count: 1})[0].perod", "period", 1),
        ("soups(#{count: 3}).map(|r| #{perod: r.get(\"perod\")})", "period", 1),
        ("let m = #{}; m.alpha = 1; 5 ?? m.alpah", "alpha", 1),
        ("pattern(\"block\").analyze().objects[0].nmae", "name", 1),
        ("import \"lib\" as lib; lib::make().widht", "width", 1),
        ("import \"lib\" as lib; lib::read(#{height: 1})", "height", 1),
    ] {
        let notices = folder.run(&["-e", code]).succeeded().err;
        assert_eq!(
            notices.matches(&format!("did you mean `{near}`?")).count(),
            places,
            "{notices}"
        );
        assert_eq!(notices.matches("note:").count(), places, "{notices}");
    }
    assert_eq!(folder.eval("let m = #{alpha: 1}; [m.alpah, m]"), "[(), #{alpha: 1}]");
}

#[test]
fn every_key_of_a_result_is_known_to_the_spelling_check() {
    let folder = Folder::new();
    for map in
        ["soups(#{count: 1})[0]", "board(\"fish\").bounds", "board(\"fish\").analyze().objects[0]"]
    {
        for key in folder.eval(&format!("for key in {map}.keys() {{ print(key) }}")).lines() {
            let notices =
                folder.run(&["-e", &format!("{map}.{key}; {map}.{key}_")]).succeeded().err;
            assert!(
                notices.matches("note:").count() == 1 && notices.contains(&format!("`{key}`?")),
                "{notices}"
            );
        }
    }
}

#[test]
fn a_field_that_may_well_be_meant_gets_no_notice() {
    let folder = Folder::new();
    for code in [
        "m.alpah == ()",
        "if () != m.alpah { m.alpah + 1 }",
        "m[\"alpah\"] ?? 0",
        "m.alpah?.x",
        "type_of(m.alpah)",
        "m.alpah.type_of()",
        "assert_eq(m.alpah, ())",
        "if \"alpah\" in m { m.alpah }",
        "m.alpah = 2; m.alpah",
        "m[\"alpha\" + 2] = 2; m.alpha2",
        "parse_json(`{\"alphas\": 1}`).alphas",
        "m.zebra",
        "m.get(\"alpah\") ?? 0",
        "let n = #{alphas: [m.alpha]}; #{alphas: n.alphas}.get(\"alphas\")",
        "#{row: 1}.row + board().rows",
    ] {
        assert_eq!(
            folder.run(&["-e", &format!("let m = #{{alpha: 1}}; {code}")]).succeeded().err,
            "",
            "{code}"
        );
    }
}

#[test]
fn files_matches_as_a_shell_does() {
    let folder = Folder::new();
    for name in ["g/a.life", "g/._a.life", "g/h/b.life", "g/.git/c.life", "[me]/d.life", "x[.rle"] {
        folder.write(name, "*");
    }
    for (glob, found) in [
        ("g/*.life", r#"["g/a.life"]"#),
        ("./g/.*", r#"["g/._a.life"]"#),
        ("g/.git/*", r#"["g/.git/c.life"]"#),
        ("g/**", r#"["g/a.life", "g/h/b.life"]"#),
        ("**/**/[ab].life", r#"["g/a.life", "g/h/b.life"]"#),
        ("*/h/b.life", r#"["g/h/b.life"]"#),
        ("[me]/d.life", r#"["[me]/d.life"]"#),
        ("[me]/*", r#"["[me]/d.life"]"#),
        ("x[.rle", r#"["x[.rle"]"#),
        ("g/a.life/*", "[]"),
        ("missing/**", "[]"),
    ] {
        let result = folder.run(&["-e", &format!("files({glob:?})")]).succeeded();
        assert_eq!((result.out.trim(), &*result.err), (found, ""), "{glob}");
    }
    folder.run(&["-e", "files(\"g/[\")"]).failed(1, "not a valid glob");

    let mut command = folder.command(&["-e", "files(\"~/*.life\")[0]"]);
    command.env("HOME", folder.path("[me]"));
    assert_eq!(
        run(command, "").succeeded().out.trim(),
        folder.path("[me]/d.life").to_str().unwrap()
    );
}

#[cfg(unix)]
#[test]
fn files_follows_links_but_not_round_a_loop() {
    let folder = Folder::new();
    folder.write("g/h/a.life", "*");
    folder.write("other/b.life", "*");
    for (link, target) in [
        ("g/self", "."),
        ("g/h/up", ".."),
        ("g/top", ".."),
        ("g/out", "../other"),
        ("other/back", "../g"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(folder.eval("files(\"g/**/*.life\")"), r#"["g/h/a.life", "g/out/b.life"]"#);
}

#[cfg(unix)]
#[test]
fn a_linked_script_imports_its_neighbours() {
    let folder = Folder::new();
    folder.write("real/tool.rhai", "import \"lib\" as lib; print(lib::PLACE)");
    folder.write("real/lib.rhai", "export const PLACE = \"beside the script\";");
    std::os::unix::fs::symlink("real/tool.rhai", folder.path("link.rhai")).unwrap();
    assert_eq!(folder.run(&["link.rhai"]).succeeded().out, "beside the script\n");
    folder.write("lib.rhai", "export const PLACE = \"beside the link\";");
    assert_eq!(folder.run(&["link.rhai"]).succeeded().out, "beside the link\n");
}

#[test]
fn a_text_of_two_lines_in_plain_quotes_gets_a_hint() {
    Folder::new().run(&["-e", "print(\"One.\nTwo.\")"]).failed(1, "several lines in backticks");
}
