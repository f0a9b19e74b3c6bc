[M2] (lifelab)
#R Fading
#G 3
#C lifelab topology: plane
#|@RULE Fading
#|@TABLE
#|n_states:3
#|neighborhood:vonNeumann
#|symmetries:none
#|1,0,0,0,0,2
#|2,0,0,0,0,0
1 1 0 0 2
2 0 0 0 1
3 0 0 0 2
4 0 3 0 0
1 2 0 1 0
2 0 0 5 0
3 0 0 6 0
4 7 0 0 0
5 0 0 4 8
