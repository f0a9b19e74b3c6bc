// Patterns by their names, and names in outcomes.
assert("weekender" in patterns("spaceship") && "Herschel" in patterns("methuselah"));
assert_eq(pattern("mango").apgcode, "xs8_69ic");
assert_eq(pattern("koks_galaxy").analyze().objects[0].name, "Kok's galaxy");
assert_eq(pattern("gosper_gun").analyze().objects[0].name, "Gosper glider gun");
assert_eq([board("bomber").rule, board("traffic light").population], ["B36/S23", 12]);
