[M2] (lifelab)
#R B36/S23:P60,40
#G 5
#C lifelab topology: reflect
$...*$....**$...**$
4 0 0 0 1
5 2 0 0 0
