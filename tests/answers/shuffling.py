from random import*
s=[]
while 1:
 if len(s)<40:s=sample([*range(2,12),10,10,10]*20,260);print("Shuffling")
 p=s.pop();d=s.pop();n=0
 while p<21and input(f"You: {p}, Dealer: {d}. Best: {['hit','stay'][p>[11+(d<4),16][d>6]]}. ")=="h":p+=s.pop();n+=1
 while d<17and p<22and(p,n)!=(21,1):d+=s.pop()
 print(f"You: {p}, Dealer: {d}.","Lose"if p>21or p<d<22else"Tie"if p==d else"Win")
